import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Spectator } from "../../../shared/core/protocol.ts";
import { Dialog } from "../dialog.tsx";
import { tokenFor } from "../guest.ts";
import { useLoaded } from "../hooks.ts";
import { api } from "../host.ts";
import { Icon, IconButton } from "../icon.tsx";
import { ErrorText } from "../notice.tsx";
import { Manage } from "./manage.tsx";
import { RoomSwitch } from "./room-controls.tsx";
import { isLeader, type RoomProps } from "./room-props.ts";

/** How many are watching, and behind that, who. */
export function Spectators(room: RoomProps): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  const { spectators } = room.facts;
  return (
    <>
      {spectators > 0 && (
        <button type="button" class="quiet watchers" onClick={() => setIsOpen(true)}>
          {spectators} watching
        </button>
      )}
      {isOpen && <SpectatorList {...room} close={() => setIsOpen(false)} />}
    </>
  );
}

function SpectatorList({ close, ...room }: RoomProps & { close: () => void }): JSX.Element {
  const { session, facts } = room;
  const [managed, setManaged] = useState<Spectator>();
  const { value, problem, reload } = useLoaded(
    () => api.get<Spectator[]>(`matches/${session.code}/spectators`, tokenFor(session.code)),
    facts.spectators,
  );
  const done = (): void => {
    setManaged(undefined);
    reload();
  };
  return (
    <Dialog title="Spectators" onClose={close}>
      {isLeader(room) && <RoomSwitch {...room} setting="spectatorChat" />}
      {value?.length === 0 && <p class="empty">Nobody is watching under a name.</p>}
      <ul class="spectators">
        {value?.map((spectator) => (
          <li key={spectator.id} class="row">
            <bdi class="grow">{spectator.name}</bdi>
            {spectator.muted && <Icon name="muted" label="Muted" />}
            {isLeader(room) && (
              <IconButton
                icon="more"
                label={`Manage ${spectator.name}`}
                onClick={() => setManaged(spectator)}
              />
            )}
          </li>
        ))}
      </ul>
      <ErrorText text={problem?.message} />
      {managed && <Manage {...room} person={managed} close={done} />}
    </Dialog>
  );
}
