import { useEffect, useMemo, useState } from "preact/hooks";

export interface PendingReply<T> {
  readonly value?: T;
  readonly error?: Error;
}

/**
 * The reply to `request` about `subject`, and never that about an earlier one. A change of `occasions` asks again, and
 * the last reply stands meanwhile. Returning nothing means nothing to ask.
 */
export function useReply<T>(
  request: (signal: AbortSignal) => Promise<T> | undefined,
  subject: readonly unknown[],
  occasions: readonly unknown[] = [],
): PendingReply<T> {
  const about = useMemo(() => Symbol(), subject);
  const [reply, setReply] = useState<PendingReply<T> & { about: symbol }>();
  useEffect(() => {
    const cancellation = new AbortController();
    const settle = (outcome: PendingReply<T>) => cancellation.signal.aborted || setReply({ ...outcome, about });
    request(cancellation.signal)?.then(
      (value) => settle({ value }),
      (error) => settle({ error }),
    );
    return () => cancellation.abort();
  }, [about, ...occasions]);
  return reply?.about === about ? reply : {};
}
