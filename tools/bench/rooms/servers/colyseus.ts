import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type Client, defineRoom, defineServer, Room } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { LONGEST_TIMER_MS } from "../../../../server/base/clock.ts";
import { BoardState, CellState, PackedState, PlayerState } from "../board-state.ts";
import { faceOf, layCells, type Move, play } from "../plain-rules.ts";

/** Written the usual way: an object for each cell, patched at the default rate. */
class UsualRoom extends Room {
  override state = new BoardState({ moves: 0 });

  override onCreate({ board }: { board: string }): void {
    const cells = layCells(board);
    const side = Math.sqrt(cells.length);
    for (let i = 0; i < cells.length; i++)
      this.state.cells.push(
        new CellState({ open: false, exploded: false, around: 0, flag: false, flaggedBy: 0 }),
      );
    this.onMessage("move", (client, move: Move) => {
      const flaggedBy = this.state.players.get(client.sessionId)?.seat ?? 0;
      for (const { x, y, open, mine, flag, around } of play(cells, side, move))
        this.state.cells[y * side + x]?.assign(open ? { open, around, exploded: mine } : { flag, flaggedBy });
      this.state.moves++;
    });
  }

  override onJoin(client: Client, { name }: { name: string }): void {
    this.state.players.set(client.sessionId, new PlayerState({ name, seat: this.state.players.size }));
  }
}

/** A packed board, and a patch after each move in place of a timer. */
class BestRoom extends Room {
  override state = new PackedState({ moves: 0 });
  override patchRate = LONGEST_TIMER_MS;

  override onCreate({ board }: { board: string }): void {
    const cells = layCells(board);
    const side = Math.sqrt(cells.length);
    this.state.faces.push(...cells.map(faceOf));
    this.onMessage("move", (_client, move: Move) => {
      for (const cell of play(cells, side, move)) this.state.faces[cell.y * side + cell.x] = faceOf(cell);
      this.state.moves++;
      this.broadcastPatch();
    });
  }

  override onJoin(client: Client, { name }: { name: string }): void {
    this.state.players.set(client.sessionId, new PlayerState({ name, seat: this.state.players.size }));
  }
}

/** At its `best` it sends no pings either. */
export async function serve(how: string): Promise<number> {
  const server = createServer();
  const colyseus = defineServer({
    greet: false,
    transport: new WebSocketTransport({ server, ...(how === "best" && { pingInterval: 0 }) }),
    rooms: { mines: how === "best" ? defineRoom(BestRoom) : defineRoom(UsualRoom) },
  });
  await colyseus.listen(0, "127.0.0.1");
  return (server.address() as AddressInfo).port;
}
