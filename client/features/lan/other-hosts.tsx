import type { JSX } from "preact";
import type { ListedHost, OtherHost } from "../../../shared/core/protocol.ts";
import { useLoaded } from "../../ui/hooks.ts";
import { api } from "../../ui/host.ts";
import { type ListProps, PublicRoom, ShortList } from "../../ui/lobby/room-lists.tsx";

const REFRESH_MS = 5000;

/** The hosts on this network, and the rooms of those that have listed themselves here. */
export function OtherHosts({ titleOf }: ListProps): JSX.Element {
  return (
    <>
      <Neighbours />
      <ListedRooms titleOf={titleOf} />
    </>
  );
}

function Neighbours(): JSX.Element | null {
  const { value: hosts = [] } = useLoaded(() => api.get<OtherHost[]>("neighbours"), null, REFRESH_MS);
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
  const { value: hosts = [] } = useLoaded(() => api.get<ListedHost[]>("directory"), null, REFRESH_MS);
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
          <PublicRoom key={host.url + room.code} room={room} at={host.url} titleOf={titleOf} />
        ))}
      />
    </section>
  );
}
