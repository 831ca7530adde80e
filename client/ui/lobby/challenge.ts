// A challenge is a link to the lobby that carries a game and its settings, a seed or a board among them.

export interface Challenge {
  game: string;
  config: object;
}

/**
 * A link that offers a room with these settings. They are in its fragment, which has no limit of length and
 * stays out of logs.
 */
export function challengePath({ game, config }: Challenge): string {
  return `#${new URLSearchParams({ play: game, config: JSON.stringify(config) }).toString()}`;
}

export function challengeInAddress(): Challenge | "damaged" | null {
  const fields = new URLSearchParams(location.hash.slice(1));
  const game = fields.get("play");
  if (game === null) return null;
  try {
    return { game, config: JSON.parse(fields.get("config") ?? "") as object };
  } catch {
    return "damaged";
  }
}
