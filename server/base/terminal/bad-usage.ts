/** A mistake in the command line that only the command itself can see. It exits 2, like commander's own. */
export class BadUsage extends Error {}
