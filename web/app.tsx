import { useEffect, useState } from "preact/hooks";
import { EDITOR_NAMES } from "./code/links.ts";
import { Header } from "./header.tsx";
import { Problem } from "./notices.tsx";
import { about } from "./server/api.ts";
import { useReply } from "./server/use-reply.ts";
import { usePreference } from "./use-preference.ts";
import { Workspace } from "./workspace.tsx";

export function App() {
  const [attempts, setAttempts] = useState(0);
  const { value: repository, error } = useReply(about, [attempts]);
  const [editor, setEditor] = usePreference("editor", EDITOR_NAMES);

  useEffect(() => {
    if (repository) document.title = `${repository.name} · wherefix`;
  }, [repository]);

  return (
    <>
      <Header repository={repository} editor={editor} onEditor={setEditor} />
      {repository && <Workspace repository={repository} editor={editor} />}
      {error && (
        <main class="unreachable">
          <Problem message={error.message} />
          <button type="button" class="primary" onClick={() => setAttempts(attempts + 1)}>
            Try again
          </button>
        </main>
      )}
    </>
  );
}
