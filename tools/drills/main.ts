// `npm run drill [-- NAME…]`. docs/reference/reliability.md gives the method and the figures.
import { cpus } from "node:os";
import { messageOf } from "../../server/base/failure.ts";
import { drillAbuse } from "./abuse.ts";
import { ABUSES } from "./abuses.ts";
import { drillDeaf } from "./deaf.ts";
import { drillFullDisk } from "./full-disk.ts";
import { drillKills } from "./kills.ts";
import { drillCutLink, drillSlowLink } from "./links.ts";
import { NEIGHBOURS } from "./neighbours.ts";
import { drillStampede } from "./stampede.ts";

const { PAREA_ABUSE: only, PAREA_ABUSE_SECONDS: seconds } = process.env;

const DRILLS: Record<string, () => Promise<string[]>> = {
  kills: drillKills,
  "full-disk": drillFullDisk,
  "cut-link": drillCutLink,
  "slow-link": drillSlowLink,
  deaf: drillDeaf,
  stampede: drillStampede,
  abuse: () => drillAbuse(Object.keys(ABUSES), Number(seconds ?? 3.5), only),
  neighbours: () => drillAbuse(Object.keys(NEIGHBOURS), Number(seconds ?? 15), only),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(DRILLS);
const unknown = names.find((name) => !Object.hasOwn(DRILLS, name));
if (unknown !== undefined) {
  console.error(`There is no drill "${unknown}". There are: ${Object.keys(DRILLS).join(", ")}.`);
  process.exit(2);
}
console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
// The SDK warns of each socket that closes while it joins, which is what the drills are for.
console.warn = (): void => {};
for (const name of names) {
  console.log(`\n${name}`);
  try {
    for (const line of (await DRILLS[name]?.()) ?? []) console.log(`  ${line}`);
  } catch (error) {
    console.log(`  FAILED: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
// Sessions of a drill that failed while they gathered would go on trying.
process.exit();
