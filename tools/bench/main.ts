// `npm run bench [-- NAME…]`. docs/reference/performance.md gives the method and the figures.
import { benchCluster } from "./cluster/run.ts";
import { benchDownload } from "./download.ts";
import { benchLanterns } from "./lanterns.ts";
import { benchLights } from "./lights.ts";
import { benchJournal } from "./journal.ts";
import { benchQuest } from "./quest.ts";
import { benchRealtime } from "./realtime/run.ts";
import { benchCrowd } from "./rooms/crowd.ts";
import { benchLongMatch } from "./rooms/long-match.ts";
import { benchRooms } from "./rooms/run.ts";
import { benchScaling } from "./rooms/scaling.ts";
import { benchScenes } from "./scenes.ts";
import { benchBots } from "./solver/bots.ts";
import { benchNoGuess } from "./solver/no-guess.ts";
import { benchStudio } from "./studio.ts";
import { machine } from "./table.ts";

const BENCHES: Record<string, () => Promise<void>> = {
  rooms: benchRooms,
  realtime: benchRealtime,
  scaling: benchScaling,
  crowd: benchCrowd,
  "long-match": benchLongMatch,
  cluster: benchCluster,
  journal: benchJournal,
  download: benchDownload,
  scenes: benchScenes,
  lights: benchLights,
  studio: benchStudio,
  quest: benchQuest,
  lanterns: benchLanterns,
  "no-guess": benchNoGuess,
  bots: benchBots,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHES);
const unknown = names.find((name) => !Object.hasOwn(BENCHES, name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". There are: ${Object.keys(BENCHES).join(", ")}.`);
  process.exit(2);
}
console.log(machine());
for (const name of names) await BENCHES[name]?.();
