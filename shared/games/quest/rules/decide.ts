import type { Rejection, Seat, SystemInput } from "../../../index.ts";
import type { QuestAction } from "../actions.ts";
import { isBotSeat } from "../party.ts";
import { end } from "./aftermath.ts";
import { choose } from "./choices.ts";
import { dismiss, hand, join, lead, leave, recruit, setAway } from "./company.ts";
import { handleGoods, unlessMarket } from "./goods.ts";
import { type QuestState, type QuestTurn, unlessGuide, unlessOwn, unlessStage } from "./state.ts";
import { begin, move, visit } from "./travel.ts";

export function decide(
  state: QuestState,
  input: QuestAction | SystemInput,
  turn: QuestTurn,
): Rejection | void {
  const { party } = state;
  const seat = turn.seat as Seat;
  switch (input.type) {
    case "@start":
      for (const each of input.seats)
        turn.emit({ type: "sat", seat: each, bot: input.bots?.includes(each) ?? false });
      return turn.emit({ type: "guided", seat: input.leader ?? input.seats[0] ?? 0 });
    case "@join":
      return join(party, seat, input.bot ?? false, turn);
    case "@leave":
      return leave(party, seat, turn);
    case "@away":
    case "@back":
      return setAway(party, seat, input.type === "@away", turn);
    case "@deadline":
      return party.battle ? turn.emit({ type: "late" }) : undefined;

    case "recruit":
      return recruit(party, input, seat, turn);
    case "dismiss":
      return dismiss(party, input.name, turn);
    case "begin":
      return unlessStage(party, "muster") ?? unlessGuide(party, seat) ?? begin(state, turn);
    case "lead":
      return lead(party, input.seat, turn);
    case "hand":
      return hand(party, input, turn);
    case "quit":
      return (
        (isBotSeat(party, party.guide) ? undefined : unlessGuide(party, seat)) ?? end(party, "quit", turn)
      );

    case "move":
      return unlessStage(party, "travel") ?? unlessGuide(party, seat) ?? move(state, input.direction, turn);
    case "visit":
      return unlessStage(party, "travel") ?? visit(state, turn);
    case "browse":
      return unlessMarket(party) ?? turn.emit({ type: "browsing", seat, on: input.on });
    case "choose":
      return choose(party, input, turn);
    default:
      return (
        unlessStage(party, "travel") ?? unlessOwn(party, input.hero, seat) ?? handleGoods(party, input, turn)
      );
  }
}
