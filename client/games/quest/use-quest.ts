// What the page, a shared screen and a phone beside one all keep of a match.
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { QuestAction } from "../../../shared/games/quest/actions.ts";
import type { PartyEvent } from "../../../shared/games/quest/events.ts";
import { heroesOf, isOnMarket, type Party } from "../../../shared/games/quest/party.ts";
import type { Direction } from "../../../shared/games/quest/squares.ts";
import { notify, type RoomProps } from "../../index.ts";
import { type Plan, usePlan } from "./battle/use-plan.ts";
import { Director } from "./director.ts";
import type { SceneName } from "./scene-view.tsx";
import type { Table } from "./table.ts";
import { Walker } from "./walker.ts";

export interface Quest {
  table: Table;
  director: Director;
  walker: Walker;
  scene: SceneName;
  /** A round, or what follows from a vote, is being played out. */
  isWatching: boolean;
  /** `null` unless a round is being chosen. */
  plan: Plan | null;
  isShopping: boolean;
  setIsShopping: (isOn: boolean) => void;
}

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
const OVERTAKEN = ["stale-round", "stale-poll", "no-market", "closed", "wrong-phase"];

function sceneFor(party: Party, isShopping: boolean): SceneName {
  if (party.battle) return "battle";
  if (isShopping) return "market";
  if (party.stage !== "travel" || party.arena) return "camp";
  return party.road ? "road" : "map";
}

export function useQuest({ session, facts }: RoomProps<Party, PartyEvent>): Quest {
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

  const isWatching = (party.battle !== null || party.road !== undefined) && director.playback.isPlaying.value;
  const plan = usePlan(table);
  return {
    table,
    director,
    walker,
    scene: sceneFor(party, isShopping),
    isWatching,
    plan: party.battle && !isWatching ? plan : null,
    isShopping,
    setIsShopping,
  };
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
        session.view.tables ||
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
    isOnMarket(at) &&
    heroesOf(at, seat).length > 0 &&
    (at.arena ? !at.arena.ready.some((other) => other === seat) : doneAt !== visitOf(at));
  // The guide must hear of it at once, though this page may still be playing out the last battle.
  const live = session.watch();
  const isWanted = wantsToShop(live);
  useEffect(() => {
    const isKnown = seat !== null && live.browsing.includes(seat);
    if (isKnown !== isWanted && isOnMarket(live) && live.seats.length > 1 && !live.arena)
      void act({ type: "browse", on: isWanted });
    // It runs again when the host's answer comes, in case the player had left the market before that.
  }, [isWanted, visitOf(live), live.browsing.join()]);
  const setIsShopping = (isOn: boolean): void => {
    setDoneAt(isOn ? "" : visitOf(party));
    if (party.arena) void act({ type: "ready", on: !isOn });
    // A vote says that the player is done, so the party must not leave on it while they shop again.
    else if (isOn && party.road?.votes.some((vote) => vote.seat === seat))
      void act({ type: "vote", poll: party.road.poll, option: null });
  };
  return [wantsToShop(party), setIsShopping];
}
