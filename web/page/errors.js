// The two ways in which a request goes wrong.

/** The request was understood and is wrong, so trying again would not help. Any other error may pass. */
export class Refusal extends Error {}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
