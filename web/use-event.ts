import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Listens to the whole window for as long as the component is shown. */
export function useEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
) {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const listen = (event: WindowEventMap[Type]) => latest.current(event);
    addEventListener(type, listen);
    return () => removeEventListener(type, listen);
  }, [type]);
}

/** Counts how often the user has come back to this window, perhaps from editing the code. */
export function useReturns(): number {
  const [returns, setReturns] = useState(0);
  useEvent("focus", () => setReturns(returns + 1));
  return returns;
}

/** Whether a key is meant for a field or a dialog, and so is no shortcut. */
export function isTyping({ target }: KeyboardEvent): boolean {
  return (target as Element).matches("textarea, select, input:not([type=checkbox]), dialog *");
}
