import type { ComponentType, JSX } from "preact";
import { useState } from "preact/hooks";
import { type Seat, STRENGTHS } from "../../../shared/core/game.ts";
import type { GameInfo, SeatFacts } from "../../../shared/core/protocol.ts";
import { ConfirmButton } from "../confirm.tsx";
import { Icon, IconButton } from "../icon.tsx";
import { notifyFailure } from "../notice.tsx";
import { askFeatures } from "../wiring.ts";
import { choiceInWords } from "./choices.tsx";
import { kickQuestion, Manage } from "./manage.tsx";
import { isLeader, type RoomProps } from "./room-props.ts";
import { SeatName, seatStyle } from "./seat-name.tsx";
import { Spectators } from "./spectators.tsx";

interface PlayersProps extends RoomProps {
  game: GameInfo;
  SeatNote: ComponentType<RoomProps & { seat: Seat }> | undefined;
}

export function Players({ game, SeatNote, ...room }: PlayersProps): JSX.Element {
  const { session, facts } = room;
  const [managed, setManaged] = useState<Seat | null>(null);
  const seats = facts.seats.filter((seat) => !seat.gone);
  const remarks = seats.map((each) =>
    [choiceInWords(game, facts, each), each.seat === session.seat ? "you" : remarkOn(each)]
      .filter(Boolean)
      .join(" · "),
  );
  const player = seats.find(({ seat }) => seat === managed);
  return (
    <section class="players" aria-label="Players">
      <div class="row">
        <h2 class="grow">Players</h2>
        {facts.locked && <Icon name="lock" label="The room is locked" />}
        {facts.screens > 0 && <Icon name="screen" label="The room has a big screen" />}
        <Spectators {...room} />
      </div>
      <ul tabIndex={0} aria-label="Seats">
        {seats.map(({ seat, name, present, muted, bot }, i) => (
          <li key={seat} class={present ? "row" : "row absent"} style={seatStyle(seat)}>
            <span class="swatch" />
            <div class="grow">
              <SeatName seat={seat} name={name} />
              <div class="row remarks">
                {seat === facts.leader && <Icon name="crown" label="Leader" />}
                {muted && <Icon name="muted" label="Muted" />}
                {remarks[i] && <small>{remarks[i]}</small>}
                {SeatNote && <SeatNote {...room} seat={seat} />}
              </div>
            </div>
            {isLeader(room) && bot !== "" && (
              <ConfirmButton
                class="square quiet"
                aria-label={`Remove ${name}`}
                title={`Remove ${name}`}
                question={kickQuestion(facts, name)}
                onConfirm={() => session.command(`seats/${seat}/kick`).catch(notifyFailure)}
              >
                <Icon name="close" />
              </ConfirmButton>
            )}
            {isLeader(room) && bot === "" && seat !== session.seat && (
              <IconButton icon="more" label={`Manage ${name}`} onClick={() => setManaged(seat)} />
            )}
          </li>
        ))}
      </ul>
      {facts.waiting.length > 0 && (
        <small class="soft">
          <bdi>In line: {facts.waiting.join(", ")}</bdi>
        </small>
      )}
      <AddBot {...room} />
      {player && isLeader(room) && <Manage {...room} person={player} close={() => setManaged(null)} />}
    </section>
  );
}

function remarkOn(player: SeatFacts): string {
  if (!player.present) return "away";
  return askFeatures((feature) => feature.seatRemark?.(player)) ?? player.bot;
}

/** The leader's button for seating a bot. Anybody else sees nothing. */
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
