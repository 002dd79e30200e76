import { inPageWords } from "./server/wording.ts";

export function Problem({ message }: { message?: string }) {
  return (
    message && (
      <p role="alert" class="notice error">
        {message}
      </p>
    )
  );
}

export function Warnings({ warnings }: { warnings: readonly string[] }) {
  return warnings.map((warning) => (
    <p key={warning} role="status" class="notice">
      {inPageWords(warning)}
    </p>
  ));
}
