// What passes between a SceneRoom and its walkers. Add schema fields at the end only: clients decode by position.
import { schema, type SchemaType, t } from "@colyseus/schema";
import { InputForm } from "../../core/realtime/inputs.ts";
import type { ClientMessages, ServerMessages } from "../../core/protocol.ts";
import type { RefusalJson } from "../../core/refusal.ts";
import { UPDATES_A_SECOND } from "../../scenes/ground.ts";
import type { Point } from "../../scenes/shapes.ts";

export const PATCH_MS = 100;

const FULL_PUSH = 100;

/** A walker's input: each axis from -100 to 100. */
export const PUSHES = new InputForm(
  ["x", "y"].map((name) => ({ name, least: -FULL_PUSH, most: FULL_PUSH })),
  UPDATES_A_SECOND,
);

/** The same as one of Colyseus's own inputs, for a program that walks with its SDK. Each is one step. */
export const Push = schema({ x: t.int8().default(0), y: t.int8().default(0) }, "Push");

export const Walker = schema(
  {
    /** The top left corner of the sprite. */
    x: t.float32(),
    y: t.float32(),
    name: t.string(),
    /** Counts through the scene's looks. */
    look: t.uint8(),
    /** The same for one browser in every scene and on every visit, so that others can mute it. */
    person: t.string(),
  },
  "Walker",
);

export const CommonsState = schema(
  {
    scene: t.string(),
    /** Changes when any file of the scene does. */
    revision: t.string(),
    /** The public seed of particles and flicker. */
    seed: t.string(),
    /** Room time is this plus the Colyseus room's clock. It runs alike in all scenes. */
    epoch: t.float64(),
    /** By session id. */
    walkers: t.map(Walker),
    /** The last that has run. There are 60 a second of the Colyseus room's clock. */
    tick: t.uint32(),
  },
  "CommonsState",
);

export type Push = SchemaType<typeof Push>;
export type Walker = SchemaType<typeof Walker>;
export type CommonsState = SchemaType<typeof CommonsState>;

export const packedPush = ({ x, y }: Point): Record<keyof Point, number> => ({
  x: x * FULL_PUSH,
  y: y * FULL_PUSH,
});
export const unpackedPush = ({ x = 0, y = 0 }: Partial<Point>): Point => ({
  x: x / FULL_PUSH,
  y: y / FULL_PUSH,
});

export interface WalkerMessages extends Pick<ClientMessages, "input" | "clock"> {
  say: { text: string };
  look: { look: number };
  /** Asks for the room of the door that the walker is in. `over` is a room that it gave, which takes nobody more. */
  knock: { over?: string };
}

export interface CommonsMessages extends Pick<ServerMessages, "clock"> {
  said: { walker: string; person: string; name: string; text: string };
  /** The answer to a knock. */
  table: { code: string };
  /** Somebody has knocked. */
  sat: { walker: string; person: string; name: string; game: string };
  /** The walker has gone through an entrance, and should connect again. */
  onward: { scene: string };
  refused: RefusalJson;
  bye: RefusalJson;
}
