import type { ComponentChildren, ComponentType, JSX } from "preact";
import type { GameInfo, SeatFacts } from "../../shared/core/protocol.ts";
import type { RefusalJson } from "../../shared/core/refusal.ts";
import type { Session } from "../net/session.ts";
import type { RoomProps } from "./room/room-props.ts";

/** The places where a feature can draw, each with the props that it is given there. */
export interface Slots {
  /** Beside the lobby's logo. */
  LobbyHeader: object;
  /** On a game's card, beside "Make a room". */
  GameButton: { game: GameInfo };
  /** Under the games' cards. */
  LobbyCard: object;
  /** Under the list of public rooms. */
  RoomList: { titleOf: (game: string | undefined) => string };
  LobbyFooter: object;
  /** Above a room's game. */
  StageNote: RoomProps;
  /** Under a room's list of players. */
  PlayersNote: RoomProps;
  /** On an end screen. `unranked` is the game's own reason, if it knows one. */
  EndNote: RoomProps & { unranked?: string };
}

/** A room that would not let this browser in. */
export interface RefusedVisit {
  code: string;
  token: string | undefined;
  why: RefusalJson;
}

export interface RoomOption {
  label: string;
  Dialog: ComponentType<RoomProps & { close: () => void }>;
}

/** What a feature adds to the page. */
export interface Feature {
  /** Whole pages, by their path under the host's base. */
  pages?: Record<string, ComponentType>;
  slots?: { [Name in keyof Slots]?: ComponentType<Slots[Name]> };
  /** Stands before a room's entrance, which it draws as its children when it is ready. */
  Gate?: ComponentType<{ code: string; children: ComponentChildren }>;
  /** A button under "Room options", and the dialog that it opens. */
  roomOption?: RoomOption;
  /** A word on a player, in the list of players. */
  seatRemark?(seat: SeatFacts): string | undefined;
  /** The entrance's page for a refusal that is this feature's. */
  refusalPage?(visit: RefusedVisit): JSX.Element | undefined;
  /** The room's banner, while it is offline for a reason that is this feature's. */
  offlineBanner?(session: Session, why: RefusalJson): JSX.Element | undefined;
}
