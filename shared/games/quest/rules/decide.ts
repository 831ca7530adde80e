import type { Rejection, Seat, SystemInput } from "../../../index.ts";
import type { QuestAction } from "../actions.ts";
import { sidesOf } from "../arena.ts";
import type { SeatChoice } from "../config.ts";
import { isBotSeat, type Party } from "../party.ts";
import { end } from "./aftermath.ts";
import { advance, concede, desert, openMuster, ready } from "./bout.ts";
import { countVotes, settle, vote } from "./journey.ts";
import { choose, suggest } from "./choices.ts";
import { dismiss, hand, join, lead, leave, recruit, setAway } from "./company.ts";
import { handleGoods, learn, unlessMarket } from "./goods.ts";
import { type QuestState, type QuestTurn, unlessCoop, unlessGuide, unlessOwn, unlessStage } from "./state.ts";
import { begin, move, visit } from "./travel.ts";

function start(
  party: Party,
  input: Extract<SystemInput<SeatChoice>, { type: "@start" }>,
  turn: QuestTurn,
): void {
  const { seats, bots, leader, choices } = input;
  const sides = sidesOf(seats.map((seat) => choices?.[seat]));
  for (const [i, seat] of seats.entries())
    turn.emit({
      type: "sat",
      seat,
      bot: bots?.includes(seat) ?? false,
      ...(party.arena && { side: sides[i] }),
    });
  turn.emit({ type: "guided", seat: leader ?? seats[0] ?? 0 });
  if (party.arena) openMuster(turn);
}

export function decide(
  state: QuestState,
  input: QuestAction | SystemInput<SeatChoice>,
  turn: QuestTurn,
): Rejection | void {
  const { party } = state;
  const seat = turn.seat as Seat;
  switch (input.type) {
    case "@start":
      return start(party, input, turn);
    case "@join":
      return join(party, seat, input.bot ?? false, turn);
    case "@leave":
      if (party.arena) return desert(party, seat, turn);
      leave(party, seat, turn);
      return countVotes(party, turn);
    case "@away":
    case "@back":
      setAway(party, seat, input.type === "@away", turn);
      return countVotes(party, turn);
    case "@deadline":
      return party.battle || party.arena ? turn.emit({ type: "late" }) : undefined;

    case "recruit":
      return recruit(party, input, seat, turn) ?? (party.arena && advance(party, turn));
    case "dismiss":
      return dismiss(party, input.name, turn);
    case "begin":
      return (
        unlessCoop(party) ?? unlessStage(party, "muster") ?? unlessGuide(party, seat) ?? begin(state, turn)
      );
    case "lead":
      return unlessCoop(party) ?? lead(party, input.seat, turn);
    case "hand":
      return hand(party, input, turn) ?? (party.arena && advance(party, turn));
    case "quit":
      if (party.arena) return concede(party, seat, turn);
      return (
        (isBotSeat(party, party.guide) ? undefined : unlessGuide(party, seat)) ?? end(party, "quit", turn)
      );

    case "move":
      return (
        unlessCoop(party) ??
        unlessStage(party, "travel") ??
        unlessGuide(party, seat) ??
        move(state, input.direction, turn)
      );
    case "visit":
      return unlessStage(party, "travel") ?? visit(state, turn);
    case "browse":
      return unlessMarket(party) ?? turn.emit({ type: "browsing", seat, on: input.on });
    case "vote":
      return vote(party, input, turn);
    case "settle":
      return settle(party, input.poll, turn);
    case "ready":
      return ready(party, input.on, turn);
    case "learn":
      return unlessStage(party, "travel") ?? unlessOwn(party, input.hero, seat) ?? learn(party, input, turn);
    case "suggest":
      return suggest(party, input, turn);
    case "choose":
      return choose(party, input, turn);
    default:
      return (
        unlessStage(party, "travel") ?? unlessOwn(party, input.hero, seat) ?? handleGoods(party, input, turn)
      );
  }
}
