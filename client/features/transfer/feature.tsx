import "./transfer.css";
import type { JSX } from "preact";
import type { Session } from "../../net/session.ts";
import type { Feature } from "../../ui/feature.ts";
import type { RoomProps } from "../../ui/room/room-props.ts";
import { CallOff } from "./call-off.tsx";
import { LobbyFooter } from "./lobby-footer.tsx";
import { NextHost } from "./next-host.tsx";
import { refusalPage } from "./refusal-page.tsx";
import { TakeOverPage } from "./take-over-page.tsx";
import { TransferDialog } from "./transfer-dialog.tsx";

export const transfer: Feature = {
  pages: { "take-over": TakeOverPage },
  slots: { StageNote: NextHost, PlayersNote: UnrankedNote, LobbyFooter },
  roomOption: { label: "Transfer to another host…", Dialog: TransferDialog },
  seatRemark: ({ offersToHost }) => (offersToHost ? "can host" : undefined),
  refusalPage,
  offlineBanner: (session, { code, message }) =>
    code === "moving" ? <TransferBanner session={session} message={message} /> : undefined,
};

function TransferBanner({ session, message }: { session: Session; message: string }): JSX.Element {
  return (
    <p class="banner moving row wrap" role="status">
      {message} Nothing is lost.
      {session.seat !== null && <CallOff cancel={() => session.command("hosting/cancel")} />}
    </p>
  );
}

function UnrankedNote({ facts }: RoomProps): JSX.Element | null {
  if (!facts.moved) return null;
  return <small class="soft">More than one host can see this match's secrets, so it is not ranked.</small>;
}
