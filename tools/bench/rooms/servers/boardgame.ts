import { once } from "node:events";
import type { Server } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { type Cell, faceOf, layCells, type Move, play } from "../plain-rules.ts";

interface Library {
  ActivePlayers: { ALL: object };
  Server(this: void, options: object): { app: { server: Server } };
}

/** boardgame.io with its in-memory store. Everyone may move at any time, and a player's view hides the mines. */
export async function serve(): Promise<number> {
  const require = createRequire(new URL("../../peers/", import.meta.url));
  const { ActivePlayers } = require("boardgame.io/core") as Library;
  const { Server: makeServer } = require("boardgame.io/server") as Library;
  const game = {
    name: "mines",
    setup: (_context: unknown, { board }: { board: string }) => ({ cells: layCells(board) }),
    turn: { activePlayers: ActivePlayers.ALL },
    disableUndo: true,
    playerView: ({ G }: { G: { cells: Cell[] } }) => ({ faces: G.cells.map(faceOf) }),
    moves: {
      move: {
        client: false,
        ignoreStaleStateID: true,
        move: ({ G }: { G: { cells: Cell[] } }, move: Move) =>
          void play(G.cells, Math.sqrt(G.cells.length), move),
      },
    },
  };
  const made = makeServer({ games: [game], origins: false }) as ReturnType<Library["Server"]> & {
    run(port: object): Promise<unknown>;
  };
  // Its `run` takes no address, and would listen on every interface.
  const listen = made.app.server.listen.bind(made.app.server);
  made.app.server.listen = ((_port: number, then: () => void) =>
    listen(0, "127.0.0.1", then)) as Server["listen"];
  await Promise.all([once(made.app.server, "listening"), made.run({ port: 0 })]);
  return (made.app.server.address() as AddressInfo).port;
}
