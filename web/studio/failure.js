/** A failure that the user can mend, with the command line's message and fix. */
export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.message);
    this.failure = failure;
  }
}

/**
 * @param {unknown} thrown
 * @returns {Failure}
 */
export function failureOf(thrown) {
  if (thrown instanceof Refusal) return thrown.failure;
  return { message: thrown instanceof Error ? thrown.message : String(thrown), help: "try again, or reload the page" };
}
