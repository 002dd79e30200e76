import * as z from "zod/mini";

export function isEndpoint(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol, username, password } = new URL(address);
  return /^https?:$/.test(protocol) && !username && !password;
}

export function endpointLike(example: string) {
  return z.string().check(z.refine(isEndpoint, `Give an address like ${example}, without a key.`));
}
