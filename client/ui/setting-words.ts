import type { GameInfo } from "../../shared/core/protocol.ts";

/** The host names a refused setting by its path, such as `config.width: must be…`. A player knows it by its title. */
export function inPlayersWords(message: string, game: GameInfo): string {
  const { properties = {} } = game.config as { properties?: Record<string, { title?: string } | undefined> };
  return message.replace(
    /(?<=^|; )config(?:\.(\w+)[\w.]*)?: (must )?/g,
    (_all, key?: string, must?: string) => {
      if (key === undefined) return must ? "The settings must " : "";
      return `${properties[key]?.title ?? key}${must ? " must " : ": "}`;
    },
  );
}
