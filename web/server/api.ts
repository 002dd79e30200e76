import type { About } from "../../src/server/about.ts";
import type { OperationName, RequestOf, ResponseOf } from "../../src/server/operations.ts";
import { askForToken, storedToken } from "./token.tsx";
import { inPageWords } from "./wording.ts";

export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message = `The server answered with status ${status}. Try again.`) {
    super(inPageWords(message));
    this.status = status;
  }
}

export function about(signal: AbortSignal): Promise<About> {
  return send("repository", { signal });
}

export function ask<Name extends OperationName>(name: Name, request: RequestOf<Name>, signal?: AbortSignal) {
  return send<ResponseOf<Name>>(name, { method: "POST", body: JSON.stringify(request), signal });
}

/** A request that lacks the right token waits for the user to give it, and is then sent again. */
async function send<T>(route: string, init: RequestInit): Promise<T> {
  const token = storedToken();
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(`api/${route}`, { ...init, headers }).catch(() => {
    throw new Error("The server does not answer. Check that wherefix serve is still running.");
  });
  if (response.ok) return response.json();
  if (response.status === 401) {
    if (token === storedToken()) await askForToken();
    return send(route, init);
  }
  const failure = await response.json().catch(() => undefined);
  throw new Refusal(response.status, failure?.error?.message);
}
