import { useLayoutEffect } from "preact/hooks";
import type { About } from "../src/server/about.ts";
import { EDITOR_NAMES, type Editor } from "./code/links.ts";
import { usePreference } from "./use-preference.ts";

const THEMES = ["System", "Light", "Dark"] as const;

interface Props {
  readonly repository?: About;
  readonly editor: Editor;
  readonly onEditor: (editor: Editor) => void;
}

export function Header({ repository, editor, onEditor }: Props) {
  const [theme, setTheme] = usePreference("theme", THEMES);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);

  return (
    <header class="top">
      <h1>
        <img src="icon.svg" alt="" width="22" height="22" />
        wherefix
      </h1>
      <span class="repository clipped">{repository?.name}</span>
      {repository?.checkout && <Choice label="Editor" choices={EDITOR_NAMES} value={editor} onChange={onEditor} />}
      <Choice label="Theme" choices={THEMES} value={theme} onChange={setTheme} />
    </header>
  );
}

function Choice<T extends string>(props: { label: string; choices: readonly T[]; value: T; onChange(value: T): void }) {
  return (
    <label class="choice">
      <span>{props.label}</span>
      <select
        aria-label={props.label}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value as T)}
      >
        {props.choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    </label>
  );
}
