import type { JSX } from "preact";
import type { Point } from "../../../../shared/scenes/shapes.ts";
import type { Peer } from "../../../../shared/features/studio/protocol.ts";
import type { Session } from "../session.ts";

interface CursorsProps {
  session: Session;
  /** In CSS pixels from the corner of the box that this is in. `null` hides the cursor. */
  toScreen: (cursor: Point, peer: Peer) => Point | null;
}

export function Cursors({ session, toScreen }: CursorsProps): JSX.Element {
  return (
    <div class="peer-cursors" aria-hidden="true">
      {session.peers.value.map((peer) => {
        const at = peer.presence.cursor && toScreen(peer.presence.cursor, peer);
        return (
          at && (
            <div
              key={peer.id}
              class="peer-cursor"
              style={{ "--peer": peer.colour, translate: `${at.x}px ${at.y}px` }}
            >
              <span>{peer.name}</span>
            </div>
          )
        );
      })}
    </div>
  );
}
