import { schema, t } from "@colyseus/schema";

export const CellState = schema(
  { open: t.boolean(), exploded: t.boolean(), around: t.uint8(), flag: t.boolean(), flaggedBy: t.uint8() },
  "CellState",
);
export const PlayerState = schema({ name: t.string(), seat: t.uint8() }, "PlayerState");

/** A board as plain Colyseus has it, with what Parea shows of one. The mines stay out of it, since everyone is sent all of it. */
export const BoardState = schema(
  { moves: t.uint16(), players: t.map(PlayerState), cells: t.array(CellState) },
  "BoardState",
);

/** The same with a byte for each cell. */
export const PackedState = schema(
  { moves: t.uint16(), players: t.map(PlayerState), faces: t.array("int8") },
  "PackedState",
);
