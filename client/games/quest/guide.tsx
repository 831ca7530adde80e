import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isBotSeat } from "../../../shared/games/quest/party.ts";
import { ConfirmButton, Dialog } from "../../index.ts";
import { playerName, type Table } from "./table.ts";

const ENDING = {
  title: "End the quest?",
  text: "It ends for the whole party, and cannot be taken up again.",
  yes: "End it",
};

const CONCEDING = { title: "Concede?", text: "The other side wins.", yes: "Concede" };

/** The way out of a match, for whoever may take it. */
export function GuideButton(table: Table): JSX.Element | null {
  const { party, seat, act } = table;
  const [isOpen, setIsOpen] = useState(false);
  if (seat === null) return null;
  if (party.arena) {
    return (
      <ConfirmButton class="quiet" question={CONCEDING} onConfirm={() => act({ type: "quit" })}>
        Concede the match
      </ConfirmButton>
    );
  }
  return (
    <>
      {(party.guide === seat || isBotSeat(party, party.guide)) && (
        <button type="button" class="quiet" onClick={() => setIsOpen(true)}>
          Change the guide, or quit
        </button>
      )}
      {isOpen && <GuideDialog {...table} close={() => setIsOpen(false)} />}
    </>
  );
}

function GuideDialog({ party, facts, seat, act, close }: Table & { close: () => void }): JSX.Element {
  return (
    <Dialog title="The party" onClose={close}>
      {party.seats
        .filter((other) => other.seat !== party.guide && !other.away)
        .map((other) => (
          <button
            key={other.seat}
            type="button"
            onClick={() => void act({ type: "lead", seat: other.seat }).then(close)}
          >
            <bdi>
              {other.seat === seat
                ? "Guide it myself"
                : `Let ${playerName({ party, facts }, other.seat)} guide`}
            </bdi>
          </button>
        ))}
      <ConfirmButton class="danger" question={ENDING} onConfirm={() => act({ type: "quit" }).then(close)}>
        End the quest for everyone
      </ConfirmButton>
      <small class="soft">
        To stop for the night, just close the page. The quest waits in the lobby, under Your games.
      </small>
    </Dialog>
  );
}
