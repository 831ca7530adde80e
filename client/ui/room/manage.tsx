// What the leader can do about one player or spectator.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RoomFacts, SeatFacts, Spectator } from "../../../shared/core/protocol.ts";
import { ConfirmButton, type Question } from "../confirm.tsx";
import { Dialog } from "../dialog.tsx";
import { useTask } from "../hooks.ts";
import { ErrorText } from "../notice.tsx";
import { Invite } from "./invite.tsx";
import type { RoomProps } from "./room-props.ts";

/** Before the start, whoever is removed can simply come back. */
export function kickQuestion({ phase }: RoomFacts, name: string): Question | undefined {
  if (phase !== "playing") return undefined;
  return {
    title: `Remove ${name}?`,
    text: "They lose their seat in the match that is being played.",
    yes: "Remove",
  };
}

interface ManageProps extends RoomProps {
  person: SeatFacts | Spectator;
  close: () => void;
}

export function Manage({ session, facts, person, close }: ManageProps): JSX.Element {
  const { name, muted } = person;
  const player = "seat" in person ? person : undefined;
  const path = "seat" in person ? `seats/${person.seat}` : `spectators/${person.id}`;
  const task = useTask();
  const [token, setToken] = useState<string>();
  const command = (to: string, body: object) => (): void =>
    task.run(() => session.command(to, body).then(close));
  const handBack = async (): Promise<void> =>
    setToken((await session.command<{ token: string }>(`${path}/token`)).token);
  const question = player && kickQuestion(facts, name);

  if (token !== undefined) {
    return (
      <Dialog title={name} onClose={close}>
        <p>Whoever opens this link gets the seat. Show it to that player only.</p>
        <Invite code={session.code} token={token} />
      </Dialog>
    );
  }
  return (
    <Dialog title={name} onClose={close}>
      {player && (
        <button type="button" onClick={command("settings", { leader: player.seat })}>
          Make leader
        </button>
      )}
      <button type="button" onClick={command(`${path}/mute`, { muted: !muted })}>
        {muted ? "Unmute" : "Mute"}
      </button>
      {player?.present === false && (
        <button type="button" onClick={() => task.run(handBack)}>
          Hand this seat back with a new QR code
        </button>
      )}
      <ConfirmButton class="danger" question={question} onConfirm={command(`${path}/kick`, {})}>
        Kick
      </ConfirmButton>
      <ConfirmButton class="danger" question={question} onConfirm={command(`${path}/kick`, { ban: true })}>
        Kick and ban
      </ConfirmButton>
      <ErrorText text={task.error} />
    </Dialog>
  );
}
