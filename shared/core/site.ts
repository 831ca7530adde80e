/** What the server tells its page in the HTML itself, so that the first drawing needs no request. */
export interface Site {
  /** The names of the features that it has. */
  features: string[];
  /** Set when the program has a sign-in of its own: who is signed in, with a hash for their id. */
  user?: { key: string; name?: string } | null;
}
