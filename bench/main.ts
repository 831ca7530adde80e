// `npm run bench [-- NAME…]`. docs/performance.md gives the method and the figures.
import { cpus } from "node:os";
import { benchQuest } from "./quest.ts";
import { benchRooms } from "./rooms/run.ts";
import { benchBots } from "./solver/bots.ts";
import { benchNoGuess } from "./solver/no-guess.ts";

const BENCHES: Record<string, () => Promise<void>> = {
  rooms: benchRooms,
  quest: benchQuest,
  "no-guess": benchNoGuess,
  bots: benchBots,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHES);
const unknown = names.find((name) => !Object.hasOwn(BENCHES, name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". There are: ${Object.keys(BENCHES).join(", ")}.`);
  process.exit(2);
}
console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of names) await BENCHES[name]?.();
