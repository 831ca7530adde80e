// What the entrance says of a room that is being transferred, or has been.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { RefusedVisit } from "../../ui/feature.ts";
import { keptSeat } from "../../ui/guest.ts";
import { api, follow, pageUrl } from "../../ui/host.ts";
import { EntranceCard } from "../../ui/room/entrance-card.tsx";
import { followLink } from "../../ui/room/seat-link.ts";
import { CallOff } from "./call-off.tsx";

export function refusalPage({ code, token, why }: RefusedVisit): JSX.Element | undefined {
  if (why.movedTo !== undefined) return <Transferred code={code} token={token} to={why.movedTo} />;
  if (why.code !== "moving") return undefined;
  return (
    <EntranceCard title="The room is moving">
      <p role="status">It is on its way to another host. Nothing is lost.</p>
      {token !== undefined && (
        <CallOff cancel={() => api.post(`matches/${code}/hosting/cancel`, {}, token)} />
      )}
    </EntranceCard>
  );
}

/** A token leaves this host only when its player says so. Somebody with no seat is just sent on. */
function Transferred({
  code,
  token,
  to,
}: {
  code: string;
  token: string | undefined;
  to: string;
}): JSX.Element {
  const isSentOn = token === undefined && to !== api.base;
  useEffect(() => {
    if (isSentOn) location.replace(pageUrl(code, to));
  }, []);
  if (isSentOn) return <EntranceCard title="Following the room…" />;
  const link = token === undefined ? pageUrl(code, to) : followLink(code, to, token);
  return (
    <EntranceCard title="The room has moved">
      <p role="alert">
        It goes on at <strong class="address">{new URL(to).host}</strong>, just where it stopped. The new host
        can see the match's secrets.
      </p>
      <button type="button" class="primary" onClick={() => location.assign(link)}>
        {keptSeat(code)?.isWatching ? "Follow and watch" : "Follow into my seat"}
      </button>
      <small class="soft">
        This gives your seat's key to that host. If its page does not open, come back here and try again.
      </small>
      <a class="button" href={pageUrl(null)} onClick={follow(null)}>
        Back to the lobby
      </a>
    </EntranceCard>
  );
}
