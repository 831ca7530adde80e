import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { ListedHost, Listing, OtherHost } from "../../../shared/core/protocol.ts";
import { counted } from "../../../shared/core/text.ts";
import { keptSeats } from "../guest.ts";
import { useLoaded } from "../hooks.ts";
import { api, follow, pageUrl } from "../host.ts";

const REFRESH_MS = 3000;
const OTHERS_REFRESH_MS = 5000;
const SHOWN_AT_FIRST = 5;
const PHASES: Record<string, string> = { lobby: "Waiting", playing: "In play", finished: "Finished" };

interface ListProps {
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

export function OwnRooms({ titleOf }: ListProps): JSX.Element {
  const seats = keptSeats.value;
  return (
    <section class="stack" aria-label="Your games">
      <h2>Your games</h2>
      {seats.length === 0 && (
        <p class="empty">Rooms that you play in wait for you here, for as long as you like.</p>
      )}
      <ShortList
        rows={seats.map(({ code, game, summary, phase, others = [], at }) => (
          <RoomLink
            key={code}
            code={code}
            phase={phase}
            title={[titleOf(game), summary].filter(Boolean).join(" · ")}
          >
            {others.length > 0 ? <bdi>With {others.join(", ")}</bdi> : "On your own"} · {ago(at)}
          </RoomLink>
        ))}
      />
    </section>
  );
}

function PublicRoom({ room, titleOf, host }: ListProps & { room: Listing; host?: OtherHost }): JSX.Element {
  const { code, game, summary, phase, leader, players, vacancy } = room;
  return (
    <RoomLink
      code={code}
      at={host?.url}
      phase={phase}
      title={[titleOf(game), summary].filter(Boolean).join(" · ")}
    >
      {host && <>At {new URL(host.url).host} · </>}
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
      <Neighbours />
      <ListedRooms titleOf={titleOf} />
    </div>
  );
}

function Neighbours(): JSX.Element | null {
  const { value: hosts = [] } = useLoaded(() => api.get<OtherHost[]>("neighbours"), null, OTHERS_REFRESH_MS);
  if (hosts.length === 0) return null;
  return (
    <section class="stack" aria-label="Hosts nearby">
      <h2>Hosts nearby</h2>
      <ul class="stack tight">
        {hosts.map(({ name, url }) => (
          <li key={url}>
            <a class="room-link" href={url}>
              <span class="grow">
                <strong>
                  <bdi>{name}</bdi>
                </strong>
                <small>{new URL(url).host}</small>
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

function ListedRooms({ titleOf }: ListProps): JSX.Element | null {
  const { value: hosts = [] } = useLoaded(() => api.get<ListedHost[]>("directory"), null, OTHERS_REFRESH_MS);
  const rooms = hosts.flatMap((host) => host.rooms.map((room) => ({ host, room })));
  if (rooms.length === 0) return null;
  return (
    <section class="stack" aria-label="On players' hosts">
      <h2>On players' hosts</h2>
      <small class="soft">
        These lead to other people's computers, which this server does not vouch for.
      </small>
      <ShortList
        rows={rooms.map(({ host, room }) => (
          <PublicRoom key={host.url + room.code} room={room} host={host} titleOf={titleOf} />
        ))}
      />
    </section>
  );
}

function ShortList({ rows }: { rows: JSX.Element[] }): JSX.Element {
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
