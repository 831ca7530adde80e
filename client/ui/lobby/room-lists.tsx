import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Listing } from "../../../shared/core/protocol.ts";
import { counted } from "../../../shared/core/text.ts";
import { keptSeats } from "../guest.ts";
import { useLoaded } from "../hooks.ts";
import { api, follow, pageUrl } from "../host.ts";
import { Slot } from "../slot.tsx";

const REFRESH_MS = 3000;
const SHOWN_AT_FIRST = 3;
const PHASES: Record<string, string> = {
  lobby: "Waiting",
  playing: "In play",
  finished: "Finished",
  moved: "Moved",
};

export interface ListProps {
  titleOf: (game: string | undefined) => string;
}

function ago(time: number): string {
  const minutes = Math.round((Date.now() - time) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${counted(minutes, "minute")} ago`;
  return `${minutes < 24 * 60 ? counted(Math.round(minutes / 60), "hour") : counted(Math.round(minutes / (24 * 60)), "day")} ago`;
}

function RoomLink(props: {
  code: string;
  /** Another host's base URL. */
  at?: string;
  title: string;
  phase?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <li>
      <a
        class="room-link"
        href={pageUrl(props.code, props.at)}
        onClick={props.at === undefined ? follow(props.code) : undefined}
      >
        <span class="grow">
          <strong>{props.title}</strong>
          <small>{props.children}</small>
        </span>
        {props.phase && (
          <span class="badge" data-phase={props.phase}>
            {PHASES[props.phase]}
          </span>
        )}
      </a>
    </li>
  );
}

export function OwnRooms({ titleOf }: ListProps): JSX.Element | null {
  const seats = keptSeats.value;
  if (seats.length === 0) return null;
  return (
    <section class="stack" aria-label="Your games">
      <h2>Your games</h2>
      <ShortList
        rows={seats.map(({ code, game, summary, phase, others = [], at, isWatching, movedTo }) => (
          <RoomLink
            key={code}
            code={code}
            phase={movedTo ? "moved" : phase}
            title={[titleOf(game), summary].filter(Boolean).join(" · ")}
          >
            {movedTo && <>Now at {new URL(movedTo).host} · </>}
            {others.length > 0 ? (
              <bdi>
                {isWatching ? "Watching" : "With"} {others.join(", ")}
              </bdi>
            ) : (
              "On your own"
            )}{" "}
            · {ago(at)}
          </RoomLink>
        ))}
      />
    </section>
  );
}

/** `at` is the base URL of its host, if that is another. */
export function PublicRoom({ room, titleOf, at }: ListProps & { room: Listing; at?: string }): JSX.Element {
  const { code, game, summary, phase, leader, players, vacancy } = room;
  return (
    <RoomLink code={code} at={at} phase={phase} title={[titleOf(game), summary].filter(Boolean).join(" · ")}>
      {at && <>At {new URL(at).host} · </>}
      {leader !== null && <bdi>Led by {leader} · </bdi>}
      {counted(players, "player")}
      {vacancy ? "" : " · watch only"}
    </RoomLink>
  );
}

export function PublicRooms({ titleOf }: ListProps): JSX.Element {
  const { value: rooms, problem } = useLoaded(() => api.get<Listing[]>("matches"), null, REFRESH_MS);
  return (
    <div class="public-lists">
      <section class="stack" aria-label="Public rooms">
        <h2>Public rooms</h2>
        {!rooms && <p class="empty">{problem?.message ?? "Looking…"}</p>}
        {rooms?.length === 0 && (
          <p class="empty">None right now. Make a room and set it to public, and it shows here.</p>
        )}
        <ul class="stack tight">
          {rooms?.map((room) => (
            <PublicRoom key={room.code} room={room} titleOf={titleOf} />
          ))}
        </ul>
      </section>
      <Slot name="RoomList" titleOf={titleOf} />
    </div>
  );
}

export function ShortList({ rows }: { rows: JSX.Element[] }): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  return (
    <>
      <ul class="stack tight">{showsAll ? rows : rows.slice(0, SHOWN_AT_FIRST)}</ul>
      {!showsAll && rows.length > SHOWN_AT_FIRST && (
        <button type="button" class="quiet" onClick={() => setShowsAll(true)}>
          Show all {rows.length}
        </button>
      )}
    </>
  );
}
