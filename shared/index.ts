// "parea": what a game's rules are written with. It runs in Node and in the browser.
export { z } from "zod";
export { atan2, cos, hypot, sin } from "./core/angles.ts";
export { draw } from "./core/decks.ts";
export { decodeText } from "./core/decode-text.ts";
export { defineGame, withoutSecrets } from "./core/define-game.ts";
export { reject, SCREEN, SPECTATOR } from "./core/game.ts";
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
export type { Inputs, Player, Tick } from "./core/realtime/contract.ts";
export { defineRealtime, type RealtimeGame } from "./core/realtime/define-realtime.ts";
export type { Replay } from "./core/replay.ts";
export { seedSetting } from "./core/seed-setting.ts";
export { publicRandom } from "./core/seed.ts";
export { playOut } from "./core/simulate.ts";
export { cleanText, clockText, counted, excerpt, fits } from "./core/text.ts";
export { type Changes, withSecrets } from "./core/with-secrets.ts";
export { Arena, planOf } from "./scenes/arena.ts";
export { arenaSettings } from "./scenes/arena-settings.ts";
export { type Creature, creatureAt, roam } from "./scenes/creature.ts";
export {
  type Box,
  clamp,
  contains,
  distance,
  grown,
  heading,
  middleOf,
  overlaps,
  type Point,
  type Shape,
} from "./scenes/shapes.ts";
