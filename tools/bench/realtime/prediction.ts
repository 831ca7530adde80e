// How often the own figure is corrected, over a slow and uneven link to a real server.
import { setTimeout as sleep } from "node:timers/promises";
import { Api } from "../../../client/net/api.ts";
import { claimSeat } from "../../../client/net/reservations.ts";
import { LiveSession } from "../../../client/net/session.ts";
import { Random } from "../../../shared/core/random.ts";
import { seedFromText } from "../../../shared/core/seed.ts";
import { botWith, TEMPERS } from "../../../shared/games/lanterns/bot.ts";
import { lanterns } from "../../../shared/games/lanterns/game.ts";
import type { NightView } from "../../../shared/games/lanterns/sight.ts";
import type { Bearer } from "../../../shared/games/lanterns/state.ts";
import { distance } from "../../../shared/scenes/shapes.ts";
import { startHost, startSlowLink, withScratch } from "../borrowed.ts";
import { CONFIG, SEATS } from "./workload.ts";

const LINK = { delayMs: 75, jitterMs: 30 };
const PLAY_MS = 60_000;
const STEER_EVERY_MS = 50;
const NOTICED_PIXELS = 2;

export interface Corrections {
  ticks: number;
  corrected: number;
  /** Of those, in the ticks in which it was hit, or its load changed. */
  byContact: number;
}

function watch(session: LiveSession<NightView>, count: Corrections): void {
  const ticks = session.ticks as NonNullable<typeof session.ticks>;
  const take = ticks.take.bind(ticks);
  let last: Bearer | null = null;
  ticks.take = (tick, view) => {
    const { me } = view as NightView;
    const motion = ticks.motion;
    // So that the ticks which are due now are not taken for a correction.
    motion?.picture();
    const before = motion?.figure && { ...(motion.figure as Bearer) };
    take(tick, view);
    if (before && me && last) {
      const isCorrected = distance(before, motion.figure as Bearer) > NOTICED_PIXELS;
      count.ticks++;
      count.corrected += Number(isCorrected);
      count.byContact += Number(isCorrected && (me.carried !== last.carried || me.dazed > last.dazed));
    }
    last = me;
  };
}

/** Four clients play each other, each steered by a strong bot from its own picture. */
export function corrections(): Promise<Corrections> {
  return withScratch(async (scratch) => {
    const port = await startSlowLink(scratch, await startHost(scratch), LINK);
    const api = new Api(`http://127.0.0.1:${port}/`);
    const { code } = await api.post<{ code: string }>("matches", { game: "lanterns", config: CONFIG });
    const count = { ticks: 0, corrected: 0, byContact: 0 };
    const sessions: LiveSession<NightView>[] = [];
    for (let seat = 0; seat < SEATS; seat++) {
      const token = await claimSeat(api, code, `Player ${seat + 1}`);
      const session = new LiveSession<NightView>({
        api,
        code,
        token,
        evolveView() {},
        realtime: lanterns.realtime,
      });
      const [random, memory] = [new Random(seedFromText(`${seat}`), ""), {}];
      const steer = (): unknown =>
        session.isOnline && session.steer(botWith(TEMPERS.strong, session.picture(), seat, random, memory));
      const timer = setInterval(steer, STEER_EVERY_MS);
      scratch.defer(() => (clearInterval(timer), session.stop()));
      watch(session, count);
      sessions.push(session);
    }
    await sessions[0]?.command("start");
    await sleep(PLAY_MS);
    return count;
  });
}
