// What one room's spectators cost its players.
import { withScratch } from "../borrowed.ts";
import { folderOnDisk, keepOffServersCore } from "../server-process.ts";
import { printTable, quantile, spread } from "../table.ts";
import { addressOf, JOIN, joinParea, type JoinRoom, openSocket, post, STATE } from "./clients.ts";
import { Load, type Period } from "./load.ts";

const CROWDS = [0, 200, 2000, 5000, 10_000];
const MOVES_A_SECOND = 10;
const SECONDS = 20;
const RUNS = Number(process.env.RUNS ?? 3);
const JOINING_AT_ONCE = 20;

/** Gives the way to ask how much it has been sent. */
async function watch(url: string, code: string): Promise<() => number> {
  const [reservation] = await post(`${url}api/matches/${code}/connections`, {});
  const [, socket] = await openSocket(addressOf(url, reservation), (frame, link) => {
    if (frame[0] === JOIN) link.send(Buffer.of(JOIN));
    return frame[0] === STATE;
  });
  return () => (socket.destroyed ? Number.NaN : socket.bytesRead);
}

function measure(): Promise<Period[]> {
  return withScratch(async (scratch) => {
    keepOffServersCore(scratch);
    let code = "";
    const join: JoinRoom = async (...wish) => {
      const clients = await joinParea(...wish);
      code = clients[0]?.code ?? "";
      return clients;
    };
    const load = await Load.on(scratch, "parea", folderOnDisk(scratch), join);
    await load.play(await load.fill(20), 1000, 3);
    const rooms = await load.fill(1);
    const crowd: (() => number)[] = [];
    const periods: Period[] = [];
    for (const size of CROWDS) {
      while (crowd.length < size)
        crowd.push(
          ...(await Promise.all(Array.from({ length: JOINING_AT_ONCE }, () => watch(load.url, code)))),
        );
      await load.read("heap");
      await load.play(rooms, MOVES_A_SECOND, 3);
      const before = crowd.map((bytesRead) => bytesRead());
      periods.push(await load.play(rooms, MOVES_A_SECOND, SECONDS));
      const least = Math.min(...crowd.map((bytesRead, i) => bytesRead() - (before[i] ?? 0)));
      if (!(least > 20 * MOVES_A_SECOND * SECONDS)) throw new Error(`A spectator got only ${least} bytes.`);
    }
    return periods;
  });
}

export async function benchCrowd(): Promise<void> {
  const runs: Period[][] = [];
  for (let run = 0; run < RUNS; run++) runs.push(await measure());
  const of = (i: number, name: keyof Period): number[] => runs.map((periods) => periods[i]?.[name] ?? 0);
  printTable([
    ["Spectators", "Players' median (ms)", "Players' p99 (ms)", "p99 against none", "Of the core (%)"],
    ...CROWDS.map((size, i) => [
      size.toLocaleString("en"),
      spread(of(i, "median")),
      spread(of(i, "p99")),
      `${(quantile(of(i, "p99"), 0.5) / quantile(of(0, "p99"), 0.5)).toFixed(2)}×`,
      spread(of(i, "serverBusy").map((share) => share * 100)),
    ]),
  ]);
}
