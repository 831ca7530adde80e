import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Scratch, startPostgres } from "../borrowed.ts";
import { folderOnDisk } from "../server-process.ts";
import { BoardState, PackedState } from "./board-state.ts";
import { joinBare, joinBoardgame, joinColyseus, joinParea } from "./clients.ts";
import { Load } from "./load.ts";

export interface Contender {
  title: string;
  /** Moves a second for the table, and the first load of the chart. */
  rate: number;
  /** `null` if what it needs is not on this machine. */
  start(scratch: Scratch): Promise<Load | null>;
}

const RATE = 2000;

export const CONTENDERS = {
  bare: { title: "Bare ws", rate: RATE, start: (scratch) => Load.on(scratch, "bare", "", joinBare) },
  colyseus: {
    title: "Colyseus as usual",
    rate: RATE,
    start: (scratch) => Load.on(scratch, "colyseus", "", joinColyseus(BoardState)),
  },
  best: {
    title: "Colyseus at its best",
    rate: RATE,
    start: (scratch) => Load.on(scratch, "colyseus", "best", joinColyseus(PackedState)),
  },
  boardgame: {
    title: "boardgame.io",
    // It cannot keep up with the others' rate, and would be measured by its queue.
    rate: 250,
    start(scratch) {
      const cwd = join(import.meta.dirname, "../peers");
      if (!existsSync(join(cwd, "node_modules")))
        execSync("npm ci --ignore-scripts --no-audit --no-fund", { cwd, stdio: ["ignore", 2, 2] });
      return Load.on(scratch, "boardgame", "", joinBoardgame);
    },
  },
  parea: {
    title: "Parea",
    rate: RATE,
    start: (scratch) => Load.on(scratch, "parea", folderOnDisk(scratch), joinParea),
  },
  postgres: {
    title: "Parea, PostgreSQL",
    rate: RATE,
    async start(scratch) {
      const url = await startPostgres(scratch);
      return url === null ? null : Load.on(scratch, "parea", url, joinParea);
    },
  },
} satisfies Record<string, Contender>;
