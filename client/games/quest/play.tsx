import "./quest.css";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Seat } from "../../../shared/index.ts";
import type { QuestAction } from "../../../shared/games/quest/actions.ts";
import { describeParty } from "../../../shared/games/quest/describe.ts";
import type { PartyEvent } from "../../../shared/games/quest/events.ts";
import { heroesOf, isOnMarket, type Party } from "../../../shared/games/quest/party.ts";
import type { Direction } from "../../../shared/games/quest/squares.ts";
import { useFocusHome } from "../../index.ts";
import { notify, type RoomProps } from "../../index.ts";
import { Director } from "./director.ts";
import { Ending } from "./ending.tsx";
import { Market } from "./market.tsx";
import { Muster } from "./muster.tsx";
import { BattlePanel, useOrders } from "./orders.tsx";
import { PartyCards } from "./party-cards.tsx";
import { Road } from "./road.tsx";
import { type SceneName, SceneView } from "./scene-view.tsx";
import type { Table } from "./table.ts";
import { Walker } from "./walker.ts";

const KEYS: Record<string, Direction> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  KeyW: "up",
  KeyS: "down",
  KeyA: "left",
  KeyD: "right",
};

/** The match has moved on, and the screen shows it. */
const OVERTAKEN = ["stale-round", "no-market", "closed", "wrong-phase"];

export function Play({ session, facts }: RoomProps<Party, PartyEvent>): JSX.Element {
  const director = useMemo(() => new Director(session, facts.commitment), []);
  useLayoutEffect(() => director.start(), []);
  const party = director.playback.watch();

  const act = async (action: QuestAction): Promise<boolean> => {
    const answer = await session.act(action);
    if (typeof answer === "number") return true;
    const isDoubleClick = action.type === "buy" && answer.code === "already-owned";
    if (!isDoubleClick && !OVERTAKEN.includes(answer.code)) notify(answer.message);
    return false;
  };
  const table: Table = { session, facts, party, seat: session.seat, own: heroesOf(party, session.seat), act };
  const [isShopping, setIsShopping] = useShopping(table);
  const walker = useWalker(table, isShopping);

  // The live view is ahead of the one on show only while a round is being played out.
  const isWatching = party.battle !== null && director.playback.isPlaying.value;
  const orders = useOrders(table);
  const scene: SceneName = party.battle
    ? "battle"
    : party.stage !== "travel"
      ? "camp"
      : isShopping
        ? "market"
        : "map";

  const panel = (): JSX.Element => {
    if (party.stage === "muster") return <Muster {...table} />;
    if (party.stage === "over") return <Ending {...table} />;
    if (isWatching) {
      return (
        <>
          <p class="telling">{party.log.at(-1)}</p>
          <button type="button" data-first onClick={() => director.playback.skip()}>
            Skip ahead
          </button>
        </>
      );
    }
    if (party.battle) return <BattlePanel {...table} orders={orders} />;
    if (isShopping) return <Market {...table} done={() => setIsShopping(false)} />;
    return <Road {...table} step={(direction) => walker.step(direction)} shop={() => setIsShopping(true)} />;
  };

  const controls = useFocusHome();
  const isHeroless = session.seat !== null && table.own.length === 0 && scene !== "camp";

  return (
    <div class="quest" data-scene={scene}>
      <SceneView
        {...table}
        name={scene}
        director={director}
        orders={isWatching ? null : orders}
        walkTo={(square) => walker.walkTo(square)}
      />
      <PartyCards {...table} />
      <section ref={controls} class="controls stack tight" aria-label="What to do" tabIndex={-1}>
        {panel()}
        {isHeroless && (
          <p class="omen">
            You have no hero: they are made before setting out. A friend can hand you one from its card, and
            the next quest has a place for you.
          </p>
        )}
      </section>
      <Log log={[...party.log]} logged={party.logged} />
      <pre class="unseen">{describeParty(party)}</pre>
    </div>
  );
}

/** The keys rest in a market, or one that is still held would walk the party straight out of it. */
function useWalker({ session, act }: Table, isShopping: boolean): Walker {
  const walker = useMemo(() => new Walker(session, act), []);
  useEffect(() => () => walker.stop(), []);
  useLayoutEffect(() => {
    if (isShopping) return undefined;
    const onKey = (event: KeyboardEvent): void => {
      const direction = KEYS[event.code];
      const isBusy = (event.target as Element).closest("input, select, textarea, dialog, .side, [role=log]");
      if (
        !direction ||
        isBusy ||
        event.ctrlKey ||
        event.metaKey ||
        event.altKey ||
        session.view.stage !== "travel"
      )
        return;
      event.preventDefault();
      walker.step(direction);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [isShopping]);
  return walker;
}

/** The market opens by itself on arriving, and the others are told who is still in it. */
function useShopping({ party, seat, session, act }: Table): [boolean, (isOn: boolean) => void] {
  const [doneAt, setDoneAt] = useState("");
  const visitOf = ({ land, tally }: Party): string => `${land.region} ${tally.steps}`;
  const wantsToShop = (at: Party): boolean =>
    isOnMarket(at) && heroesOf(at, seat).length > 0 && doneAt !== visitOf(at);
  // The guide must hear of it at once, though this page may still be playing out the last battle.
  const live = session.watch();
  const isWanted = wantsToShop(live);
  useEffect(() => {
    const isKnown = seat !== null && live.browsing.includes(seat);
    if (isKnown !== isWanted && isOnMarket(live) && live.seats.length > 1)
      void act({ type: "browse", on: isWanted });
    // It runs again when the host's answer comes, in case the player had left the market before that.
  }, [isWanted, visitOf(live), live.browsing.join()]);
  return [wantsToShop(party), (isOn) => setDoneAt(isOn ? "" : visitOf(party))];
}

/** In the list of players, whose hero is whose. */
export function SeatNote({ session, seat }: RoomProps<Party, PartyEvent> & { seat: Seat }): JSX.Element {
  const names = session.watch().heroes.flatMap((hero) => (hero.seat === seat ? hero.name : []));
  return <small class="heroes-held">{names.length > 0 && <bdi>as {names.join(", ")}</bdi>}</small>;
}

function Log({ log, logged }: Pick<Party, "log" | "logged">): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    element.current?.scrollTo({ top: element.current.scrollHeight });
  }, [logged]);
  return (
    <div ref={element} class="story" role="log" aria-label="The story so far" tabIndex={0}>
      {log.map((line, i) => (
        <p key={logged - log.length + i}>{line}</p>
      ))}
    </div>
  );
}
