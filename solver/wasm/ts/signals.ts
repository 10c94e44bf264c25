// Listening to signals that many calls share. A listener for each call would make Node warn of a leak from the
// eleventh on, and adding one takes longer the more there are.

const reactions = new WeakMap<AbortSignal, Set<() => void>>();

function reactToAbort(this: AbortSignal): void {
  for (const react of reactions.get(this) ?? []) react();
}

/** Calls `react` when `signal` aborts, or at once if it has. The function that it returns calls that off. */
export function whenAborted(signal: AbortSignal, react: () => void): () => void {
  if (signal.aborted) react();
  const waiting = reactions.get(signal) ?? new Set();
  reactions.set(signal, waiting.add(react));
  // Adding the same listener again does nothing.
  signal.addEventListener("abort", reactToAbort);
  return () => {
    waiting.delete(react);
    if (!waiting.size) signal.removeEventListener("abort", reactToAbort);
  };
}

/** Does `work` with a signal that aborts with the first of `signals`. `AbortSignal.any` leaks in Node 20. */
export async function untilAny<T>(signals: AbortSignal[], work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const either = new AbortController();
  const callOffs = signals.map((signal) => whenAborted(signal, () => either.abort(signal.reason)));
  try {
    return await work(either.signal);
  } finally {
    for (const callOff of callOffs) callOff();
  }
}
