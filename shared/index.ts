// "parea": what a game's rules are written with. It runs in Node and in the browser.
export { z } from "zod";
export { atan2, cos, hypot, sin } from "./core/angles.ts";
export { draw } from "./core/decks.ts";
export { decodeText } from "./core/decode-text.ts";
export { defineGame, withoutSecrets } from "./core/define-game.ts";
export { reject, SPECTATOR } from "./core/game.ts";
export type {
  Feat,
  Game,
  GameTime,
  Outcome,
  Rejection,
  Seat,
  Strength,
  SystemInput,
  Turn,
  Viewer,
} from "./core/game.ts";
export { LIMITS, MOST_FILE_BYTES, MOST_FILE_MB } from "./core/limits.ts";
export { Random, type Streams } from "./core/random.ts";
export type { Replay } from "./core/replay.ts";
export { seedSetting } from "./core/seed-setting.ts";
export { publicRandom } from "./core/seed.ts";
export { playOut } from "./core/simulate.ts";
export { cleanText, clockText, counted, excerpt, fits } from "./core/text.ts";
export { type Changes, withSecrets } from "./core/with-secrets.ts";
