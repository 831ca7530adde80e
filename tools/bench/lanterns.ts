// How Lanterns' bots fare against each other in the shipped arenas. Nothing here is timed.
import hosted from "../../server/games/lanterns/server.ts";
import { type Temper, TEMPERS } from "../../shared/games/lanterns/bot.ts";
import { type LanternsConfig, lanternsConfig } from "../../shared/games/lanterns/config.ts";
import { playNight, winSharesOf } from "../../shared/games/lanterns/simulation.ts";
import { printTable } from "./table.ts";

const MATCHES = Number(process.env.MATCHES ?? 60);
const { weak, fair, strong } = TEMPERS;

/** Half of the seats have a strong bot, and half have this one. */
const RIVALS: Record<string, { rival: Temper; players: number }> = {
  "One weak bot": { rival: weak, players: 2 },
  "One fair bot": { rival: fair, players: 2 },
  "Two that never shutter": { rival: { ...strong, shutters: false }, players: 4 },
  "Two that never dash": { rival: { ...strong, dashes: false }, players: 4 },
};

function contest(config: LanternsConfig, rival: Temper, players: number): string {
  const tempers = Array.from({ length: players }, (_, seat) => (seat % 2 === 0 ? strong : rival));
  const sum = { wins: 0, own: 0, theirs: 0 };
  for (let match = 0; match < MATCHES; match++) {
    const night = playNight(config, tempers, `balance ${match}`);
    for (const { seat, points } of night.entrants) {
      sum[seat % 2 === 0 ? "own" : "theirs"] += points / MATCHES / (players / 2);
      if (seat % 2 === 0) sum.wins += (winSharesOf(night).get(seat) ?? 0) / MATCHES;
    }
  }
  return `${Math.round(100 * sum.wins)}%, ${Math.round(sum.own)} : ${Math.round(sum.theirs)}`;
}

export async function benchLanterns(): Promise<void> {
  const configs = Object.entries(await hosted.load()).map(([arena, plan]) =>
    lanternsConfig.parse({ arena, plan }),
  );
  console.log(`\nThe strong side's wins, and mean points, in ${MATCHES} matches each.`);
  printTable([
    ["Strong against", ...configs.map(({ arena }) => arena)],
    ...Object.entries(RIVALS).map(([name, { rival, players }]) => [
      name,
      ...configs.map((config) => contest(config, rival, players)),
    ]),
  ]);
}
