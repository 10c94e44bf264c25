/** A call that the solver refuses, such as one with a bad position. The message names the cause. */
export class SolverError extends Error {
  override readonly name = "SolverError";
  /** As the JSON API would answer: 400 for bad input, 503 if the time ran out before there was a puzzle or a rating. */
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

/** The JSON API's refusal, with the parameters named as they are here. */
export function refusal(message: string, status: number): SolverError {
  const inOurTerms = message.replace(/\b(zero|time|move|win|from)_(based|limit|time|in|game)\b/g, (name) =>
    name.replace(/_(.)/, (_, letter: string) => letter.toUpperCase()),
  );
  return new SolverError(inOurTerms, status);
}
