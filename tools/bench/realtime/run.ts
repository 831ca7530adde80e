import { printTable, spread, quantile } from "../table.ts";
import { type Capacity, capacityOf } from "./capacity.ts";
import { corrections } from "./prediction.ts";
import { bytesAnHour, loadingAndSeeking } from "./stored.ts";
import { botsJournal, scriptOf } from "./workload.ts";

const RUNS = Number(process.env.RUNS ?? 3);
const SEEDS = ["one", "two", "three", "four"];

async function printComparison(): Promise<void> {
  const matches = [];
  for (const seed of SEEDS) matches.push({ seed, script: scriptOf((await botsJournal(seed)).entries) });
  const [parea, colyseus]: [Capacity[], Capacity[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    parea.push(await capacityOf("parea", matches));
    colyseus.push(await capacityOf("colyseus", matches));
  }
  function row(title: string, of: (capacity: Capacity) => number): string[] {
    const [own, other] = [parea.map(of), colyseus.map(of)];
    return [title, spread(own), spread(other), `${(quantile(own, 0.5) / quantile(other, 0.5)).toFixed(2)}×`];
  }
  const own = (title: string, of: (capacity: Capacity) => number): string[] => [
    title,
    spread(parea.map(of)),
    "",
    "",
  ];
  printTable([
    ["Lanterns, four players at 30 Hz", "Parea", "Plain Colyseus", "Ratio"],
    row("Rooms on one core, 99% of ticks on time", ({ rooms }) => rooms),
    row("CPU for a tick, µs", ({ cpuATick }) => cpuATick),
    row("Bytes a second to one player", ({ bytesASecond }) => bytesASecond),
    own("The disk adds to a frame, median ms", ({ delays }) => delays.all),
    own("The same, for a frame with an event", ({ delays }) => delays.withEvents),
  ]);
}

export async function benchRealtime(): Promise<void> {
  await printComparison();
  const [bytes, { loading, seeking }, { ticks, corrected, byContact }] = [
    await bytesAnHour(),
    await loadingAndSeeking(),
    await corrections(),
  ];
  const against = ([early = 0, late = 0]: number[]): string =>
    `${(late / early).toFixed(2)}× (${late.toFixed(1)} ms against ${early.toFixed(1)})`;
  const share = (count: number): string => `${((100 * count) / ticks).toFixed(2)}% of ${ticks} ticks`;
  printTable([
    ["Parea", ""],
    ["A finished match on disk, for each hour", `${(bytes / 1e6).toFixed(2)} MB`],
    ["Loading at minute 30, against minute 1", against(loading)],
    ["Seeking at minute 30, against minute 1", against(seeking)],
    ["Corrected by over two pixels, without contact", share(corrected - byContact)],
    ["The same, in all", share(corrected)],
  ]);
}
