import type { ComponentType, JSX } from "preact";
import { useState } from "preact/hooks";
import { type Seat, STRENGTHS } from "../../../shared/core/game.ts";
import type { SeatFacts } from "../../../shared/core/protocol.ts";
import { Dialog } from "../dialog.tsx";
import { useTask } from "../hooks.ts";
import { Icon, IconButton } from "../icon.tsx";
import { askFeatures } from "../wiring.ts";
import { Invite } from "./invite.tsx";
import { ErrorText, notifyFailure } from "../notice.tsx";
import { isLeader, type RoomProps } from "./room-props.ts";
import { SeatName, seatStyle } from "./seat-name.tsx";

interface PlayersProps extends RoomProps {
  SeatNote: ComponentType<RoomProps & { seat: Seat }> | undefined;
}

export function Players({ SeatNote, ...room }: PlayersProps): JSX.Element {
  const { session, facts } = room;
  const [managed, setManaged] = useState<Seat | null>(null);
  const seats = facts.seats.filter((seat) => !seat.gone);
  const remarks = seats.map((each) => (each.seat === session.seat ? "you" : remarkOn(each)));
  const player = seats.find(({ seat }) => seat === managed);
  return (
    <section class="players" aria-label="Players">
      <h2 class="row">
        <span class="grow">Players</span>
        {facts.locked && <Icon name="lock" label="The room is locked" />}
        {facts.spectators > 0 && <small>{facts.spectators} watching</small>}
      </h2>
      <ul tabIndex={0} aria-label="Seats">
        {seats.map(({ seat, name, present, muted, bot }, i) => (
          <li key={seat} class={present ? "row" : "row absent"} style={seatStyle(seat)}>
            <span class="swatch" />
            <SeatName seat={seat} name={name} />
            {seat === facts.leader && <Icon name="crown" label="Leader" />}
            {muted && <Icon name="muted" label="Muted" />}
            <small class="soft grow">{remarks[i]}</small>
            {SeatNote && <SeatNote {...room} seat={seat} />}
            {isLeader(room) && bot !== "" && (
              <IconButton
                icon="close"
                label={`Remove ${name}`}
                onClick={() => void session.command(`seats/${seat}/kick`).catch(notifyFailure)}
              />
            )}
            {isLeader(room) && bot === "" && seat !== session.seat && (
              <IconButton icon="more" label={`Manage ${name}`} onClick={() => setManaged(seat)} />
            )}
          </li>
        ))}
      </ul>
      <AddBot {...room} />
      {player && isLeader(room) && <Manage {...room} player={player} close={() => setManaged(null)} />}
    </section>
  );
}

function remarkOn(player: SeatFacts): string {
  if (!player.present) return "away";
  return askFeatures((feature) => feature.seatRemark?.(player)) ?? player.bot;
}

export function AddBot(room: RoomProps): JSX.Element | null {
  const [strength, setStrength] = useState("strong");
  if (!isLeader(room) || !room.facts.botVacancy || room.facts.phase === "finished") return null;
  return (
    <div class="row add-bot">
      <button
        type="button"
        class="grow"
        onClick={() => void room.session.command("bots", { strength }).catch(notifyFailure)}
      >
        Add a bot
      </button>
      <select
        aria-label="The bot's strength"
        value={strength}
        onChange={(event) => setStrength(event.currentTarget.value)}
      >
        {STRENGTHS.map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
    </div>
  );
}

function Manage({
  session,
  player,
  close,
}: RoomProps & { player: SeatFacts; close: () => void }): JSX.Element {
  const { seat, name, muted, present } = player;
  const task = useTask();
  const [token, setToken] = useState<string>();
  const choice = (label: string, path: string, body: object, style = ""): JSX.Element => (
    <button
      type="button"
      class={style}
      onClick={() => task.run(() => session.command(path, body).then(close))}
    >
      {label}
    </button>
  );
  const handBack = async (): Promise<void> =>
    setToken((await session.command<{ token: string }>(`seats/${seat}/token`)).token);

  return (
    <Dialog title={name} onClose={close}>
      {token === undefined ? (
        <>
          {choice("Make leader", "settings", { leader: seat })}
          {choice(muted ? "Unmute" : "Mute", `seats/${seat}/mute`, { muted: !muted })}
          {!present && (
            <button type="button" onClick={() => task.run(handBack)}>
              Hand this seat back with a new QR code
            </button>
          )}
          {choice("Kick", `seats/${seat}/kick`, {}, "danger")}
          {choice("Kick and ban", `seats/${seat}/kick`, { ban: true }, "danger")}
          <ErrorText text={task.error} />
        </>
      ) : (
        <>
          <p>Whoever opens this link gets the seat. Show it to that player only.</p>
          <Invite code={session.code} token={token} />
        </>
      )}
    </Dialog>
  );
}
