import { render } from "preact";
import { Modal } from "../modal.tsx";
import { Problem } from "../notices.tsx";

const KEY = "wherefix-token";

/** All requests that are refused meanwhile wait for the same prompt. */
let asking: Promise<void> | undefined;

/** Kept for this tab only. */
export const storedToken = () => sessionStorage.getItem(KEY);

export function askForToken(): Promise<void> {
  asking ??= new Promise((resolve, reject) => {
    const host = document.body.appendChild(document.createElement("div"));
    function close(token?: string) {
      asking = undefined;
      render(null, host);
      host.remove();
      if (token === undefined) return reject(new Error("This server answers only with its token."));
      sessionStorage.setItem(KEY, token);
      resolve();
    }
    render(<TokenPrompt onClose={close} />, host);
  });
  return asking;
}

function TokenPrompt({ onClose }: { onClose: (token?: string) => void }) {
  function submit(event: SubmitEvent) {
    event.preventDefault();
    onClose(String(new FormData(event.target as HTMLFormElement).get("token")).trim());
  }

  return (
    <Modal title="Sign in" onClose={() => onClose()}>
      <form onSubmit={submit}>
        <label for="token">This server needs its token, the value of WHEREFIX_TOKEN.</label>
        <input id="token" name="token" type="password" pattern="\s*[!-~]+\s*" required />
        <Problem message={storedToken() ? "The last token was not accepted." : undefined} />
        <button type="submit" class="primary">
          Continue
        </button>
      </form>
    </Modal>
  );
}
