import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type Client, defineRoom, defineServer, Room } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { BoardState, CellState, PlayerState } from "../board-state.ts";
import { layCells, type Move, play } from "../plain-rules.ts";

/** Plain Colyseus, written the usual way. It patches at its default rate, or with `at-once` after each move too. */
export async function serve(patching: string): Promise<number> {
  class MinesRoom extends Room {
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
        for (const { x, y, open, mine, flag, around } of play(cells, side, move)) {
          this.state.cells[y * side + x]?.assign(
            open ? { open, around, exploded: mine } : { flag, flaggedBy },
          );
        }
        this.state.moves++;
        if (patching === "at-once") this.broadcastPatch();
      });
    }

    override onJoin(client: Client, { name }: { name: string }): void {
      this.state.players.set(client.sessionId, new PlayerState({ name, seat: this.state.players.size }));
    }
  }
  const server = createServer();
  const colyseus = defineServer({
    greet: false,
    transport: new WebSocketTransport({ server }),
    rooms: { mines: defineRoom(MinesRoom) },
  });
  await colyseus.listen(0, "127.0.0.1");
  return (server.address() as AddressInfo).port;
}
