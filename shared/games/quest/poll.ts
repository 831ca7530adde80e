// The question before the party on the road, and how it is decided.
import type { Seat } from "../../index.ts";
import type { Gives } from "./pack/tables.ts";
import { heroesOf, type Party } from "./party.ts";
import { eventHere, type Road, type Stop, stopsAhead } from "./road.ts";
import { givesText, stopName, stopText } from "./tactics/words.ts";

export interface Poll {
  /** What `vote` and `settle` name. */
  id: number;
  title: string;
  /** An event's story. Empty at a fork. */
  text: string;
  options: {
    name: string;
    detail: string;
    /** At a fork. */
    stop?: Stop;
    /** At an event. */
    gives?: Gives;
    /** Why it cannot be voted for. */
    whyNot?: string;
    voters: Seat[];
  }[];
}

export function pollOf(party: Party): Poll | null {
  const { road } = party;
  if (!road || party.stage !== "travel") return null;
  const event = eventHere(party);
  const options = event
    ? event.options.map(({ name, gives }) => ({
        name,
        detail: givesText(gives),
        gives,
        ...whyNot(party, gives),
      }))
    : stopsAhead(road).map((stop) => ({ name: stopName(party, stop), detail: stopText(party, stop), stop }));
  return {
    id: road.poll,
    title: event?.name ?? (options.length > 1 ? "Which way?" : "Ready?"),
    text: event?.text ?? "",
    options: options.map((option, i) => ({
      ...option,
      voters: road.votes.filter((vote) => vote.option === i).map(({ seat }) => seat),
    })),
  };
}

function whyNot({ heroes }: Party, { rubles = 0 }: Gives): { whyNot?: string } {
  const short = heroes.find((hero) => hero.rubles + rubles < 0);
  return short ? { whyNot: `${short.name} has only ${short.rubles} rubles.` } : {};
}

/** The seats that the vote still waits for: the guide, and all who are here and hold a hero. */
export function seatsToVote(party: Party): Seat[] {
  const { votes } = party.road as Road;
  return party.seats
    .filter(({ seat, away }) => !away && (seat === party.guide || heroesOf(party, seat).length > 0))
    .map(({ seat }) => seat)
    .filter((seat) => !votes.some((vote) => vote.seat === seat));
}

/** The option with the most votes. Bots' count only if no person has voted, and the guide's breaks a tie. */
export function leadingOption(party: Party): number | null {
  const options = pollOf(party)?.options ?? [];
  const votes = (party.road as Road).votes.filter(({ option }) => !options[option]?.whyNot);
  const ofPeople = votes.filter((vote) => party.seats.some(({ seat, bot }) => seat === vote.seat && !bot));
  const counted = ofPeople.length > 0 ? ofPeople : votes;
  const weight = (option: number): number =>
    counted.reduce(
      (sum, vote) => sum + (vote.option !== option ? 0 : vote.seat === party.guide ? 1.5 : 1),
      0,
    );
  return counted.map(({ option }) => option).sort((a, b) => weight(b) - weight(a))[0] ?? null;
}
