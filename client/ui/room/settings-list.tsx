import type { JSX } from "preact";
import type { GameInfo, RoomFacts } from "../../../shared/core/protocol.ts";
import { excerpt } from "../../../shared/core/text.ts";
import { applies, type Setting } from "./settings-form.tsx";

function inWords(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return excerpt(typeof value === "string" ? value : JSON.stringify(value), 60);
}

/** The public settings, for those who cannot change them. */
export function SettingsList({ game, facts: { config } }: { game: GameInfo; facts: RoomFacts }): JSX.Element {
  const { properties = {} } = game.config as { properties?: Record<string, Setting> };
  const shown = Object.entries(properties).filter(
    ([key, setting]) => key in config && !setting.hidden && applies(setting, config),
  );
  return (
    <ul class="stack tight">
      {shown.map(([key, { title = key }]) => (
        <li key={key}>
          <span class="soft">{title}:</span> <bdi>{inWords(config[key])}</bdi>
        </li>
      ))}
    </ul>
  );
}
