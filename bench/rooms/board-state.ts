import { schema, t } from "@colyseus/schema";

export const CellState = schema({ open: t.boolean(), flag: t.boolean(), around: t.uint8() }, "CellState");

/** A board as plain Colyseus has it. The mines stay out of it, since everyone is sent all of it. */
export const BoardState = schema({ moves: t.uint16(), cells: t.array(CellState) }, "BoardState");
