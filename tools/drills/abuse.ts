import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { printTable, quantile, spread } from "../bench/table.ts";
import type { Api } from "../../client/net/api.ts";
import type { Done, Order } from "./abuser.ts";
import { Crowd } from "./crowd.ts";
import { Host, megabytes } from "./host.ts";
import { fillLeaderboard } from "./neighbours.ts";
import { times } from "./waiting.ts";

/** Before each calm, so that what an abuse left running is not counted as calm. */
const GAP_MS = 500;
const CALM_MS = 1800;
/** A period's p99 is a few moves, so one pause of the machine can decide it. What an abuse does, it does each time. */
const ROUNDS = 3;
/** With a calm p99 like this, doubling it would take more than any abuse here. */
const NOISY_MS = 50;
const LONG_JOURNAL = 2000;

async function largeRoom(api: Api): Promise<string> {
  const config = { width: 256, height: 256, mines: 6000, seed: "large" };
  const { code } = await api.post<{ code: string }>("matches", { game: "mines", config });
  const { token } = await api.post<{ token: string }>(`matches/${code}/seats`, { name: "Eve" });
  await api.post(`matches/${code}/start`, {}, token);
  await api.post(`matches/${code}/actions`, { id: "a", action: { type: "open", x: 99, y: 99 } }, token);
  return code;
}

/** Playing it also warms the host up. */
async function longMatch(api: Api): Promise<string> {
  using crowd = await Crowd.gather(api, 1);
  crowd.play(240);
  await crowd.progress(LONG_JOURNAL);
  await crowd.audit(api);
  return crowd.sessions[0]?.match ?? "";
}

/** Calm and abused periods alternate, so that both meet the same noise. The host has its default limits. */
export async function drillAbuse(all: string[], seconds: number, only?: string): Promise<string[]> {
  assert(seconds > 0, "PAREA_ABUSE_SECONDS must be a number above zero.");
  const names = all.filter((name) => name.includes(only ?? ""));
  assert(names.length > 0, `PAREA_ABUSE must be part of one of these: ${all.join(", ")}.`);
  const collect = globalThis.gc;
  assert(collect, "This drill needs node --expose-gc, as in npm run drill.");
  const abuseMs = Math.round(seconds * 1000);
  await using host = await Host.open();
  fillLeaderboard(host.data);
  using crowd = await Crowd.gather(host.api, 25);
  crowd.play(500);
  const targets = { largeRoom: await largeRoom(host.api), longMatch: await longMatch(host.api) };
  const abuser = fork(join(import.meta.dirname, "abuser.ts"));
  using _ended = { [Symbol.dispose]: () => void abuser.kill("SIGKILL") };
  await sleep(2 * GAP_MS);

  const answers: { ms: number; sentAt: number }[] = [];
  crowd.onAnswer = (ms, sentAt) => answers.push({ ms, sentAt });
  const during = (from: number, length: number): number[] =>
    answers.filter(({ sentAt }) => sentAt >= from && sentAt < from + length).map(({ ms }) => ms);
  const periods: (Done & { name: string; began: number })[] = [];
  for (const [index, name] of times(ROUNDS, () => names)
    .flat()
    .entries()) {
    // Left to itself, this process would collect during some period, and the pause would count as the host's.
    collect();
    await sleep(GAP_MS + CALM_MS);
    const began = performance.now();
    abuser.send({
      name,
      port: host.port,
      address: `127.0.0.${index + 2}`,
      ms: abuseMs,
      ...targets,
    } satisfies Order);
    const [done] = (await once(abuser, "message", { signal: AbortSignal.timeout(abuseMs + 30_000) })) as [
      Done,
    ];
    periods.push({ name, began, ...done });
  }
  const audit = await crowd.audit(host.api);

  const calms = periods.map(({ began }) => quantile(during(began - CALM_MS, CALM_MS), 0.99));
  const calm = quantile(calms, 0.5);
  const rows = names.map((name) => {
    const rounds = periods.filter((period) => period.name === name);
    const waits = (share: number): number[] =>
      rounds.map(({ began, setUpMs }) => quantile(during(began + setUpMs, abuseMs), share));
    return { name, rounds, waits, ratio: quantile(waits(0.99), 0.5) / calm };
  });
  printTable([
    ["Abuse", "Tries", "429s", "Median ms", "p99 ms", "× calm p99"],
    ...rows.map(({ name, rounds, waits, ratio }) => [
      name,
      spread(rounds.map(({ tries }) => tries)),
      spread(rounds.map(({ refused }) => refused)),
      spread(waits(0.5)),
      spread(waits(0.99)),
      ratio.toFixed(1),
    ]),
  ]);
  const { peakResidentBytes } = await host.read();
  console.log(
    `The calm p99 is ${spread(calms)} ms. The host was ${megabytes(peakResidentBytes)} MB resident at most.`,
  );
  assert.deepEqual(host.errors, []);
  assert(calm < NOISY_MS, "The machine is too busy for this to show anything.");
  const doubling = rows.filter(({ ratio }) => !(ratio < 2)).map(({ name }) => name);
  assert(doubling.length === 0, `These doubled the other rooms' p99: ${doubling.join(", ")}.`);
  return [`None doubled the other rooms' p99. ${audit}`];
}
