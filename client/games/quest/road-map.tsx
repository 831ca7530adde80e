// The region's road over the picture: a column for each leg, and a medallion for each stop.
import type { JSX } from "preact";
import type { Party } from "../../../shared/games/quest/party.ts";
import { pollOf } from "../../../shared/games/quest/poll.ts";
import { isBand, type Road, type Stop } from "../../../shared/games/quest/road.ts";
import { stopName, stopText } from "../../../shared/games/quest/tactics/words.ts";
import { seatStyle } from "../../index.ts";
import { breedLook } from "./looks.ts";
import { Glyph, Portrait } from "./parts.tsx";
import { learnerOf } from "./skills.tsx";
import type { Table } from "./table.ts";

/** The first of its monsters, or all, or the sign of what else is there. */
export function StopPicture({ party, stop, most }: { party: Party; stop: Stop; most?: number }): JSX.Element {
  if (!isBand(stop)) return <Glyph name={stop.kind} />;
  const breeds = stop.breeds.slice(0, most).flatMap((breed) => party.tables?.breeds[breed] ?? []);
  return (
    <>
      {breeds.map((breed, i) => (
        <Portrait key={i} look={breedLook(breed)} />
      ))}
    </>
  );
}

export function RoadMap(table: Table): JSX.Element {
  const { party, seat, act } = table;
  const { legs, path } = party.road as Road;
  const poll = pollOf(party);
  const next = Math.min(path.length, legs.length - 1);
  /** In percent of the map. */
  const placeOf = (leg: number, stop: number): { x: number; y: number } => ({
    x: ((leg + 0.6) * 100) / (legs.length + 0.3),
    y: 50 + (stop - ((legs[leg]?.length ?? 1) - 1) / 2) * 33,
  });
  const stateOf = (leg: number, stop: number): string =>
    leg === next ? "next" : leg > next ? "ahead" : path[leg] === stop ? "taken" : "missed";
  const vote = (option: number): void => {
    if (poll && seat !== null && learnerOf(table) === undefined)
      void act({ type: "vote", poll: poll.id, option });
  };

  const trails = legs.slice(1).flatMap((stops, leg) =>
    stops.flatMap((_, to) =>
      (legs[leg] ?? []).map((_stop, from) => {
        const [a, b] = [placeOf(leg, from), placeOf(leg + 1, to)];
        const isOpen = stateOf(leg, from) !== "missed" && stateOf(leg + 1, to) !== "missed";
        return isOpen && <path class={stateOf(leg + 1, to)} d={`M${a.x} ${a.y}L${b.x} ${b.y}`} />;
      }),
    ),
  );

  return (
    <div class="road-map" role="group" aria-label="The road">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        {trails}
      </svg>
      {legs.flatMap((stops, leg) =>
        stops.map((stop, i) => {
          const [{ x, y }, state] = [placeOf(leg, i), stateOf(leg, i)];
          const words = `${stopName(party, stop)}. ${stopText(party, stop)}`;
          return (
            <span
              key={`${leg} ${i}`}
              class={`stop ${state}`}
              data-kind={stop.kind}
              data-tap
              role="img"
              aria-label={`Leg ${leg + 1}, ${state}: ${words}`}
              title={words}
              style={{ left: `${x}%`, top: `${y}%` }}
              onClick={() => state === "next" && vote(i)}
            >
              <StopPicture party={party} stop={stop} most={1} />
              {stop.kind === "elite" && <Glyph name="skull" />}
              {stop.kind === "guardian" && <Glyph name="crown" />}
              {leg === next - 1 && state === "taken" && <Glyph name="flag" />}
              <span class="voters">
                {state === "next" &&
                  poll?.options[i]?.voters.map((voter) => <i key={voter} style={seatStyle(voter)} />)}
              </span>
            </span>
          );
        }),
      )}
    </div>
  );
}
