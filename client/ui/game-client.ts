import type { ComponentType } from "preact";
import type { Seat } from "../../shared/core/game.ts";
import type { RealtimeView } from "../net/live-ticks.ts";
import type { ViewProps } from "./room/room-props.ts";

/** What a game's page module exports. */
export interface GameUi<View = unknown, ViewEvent = unknown> {
  /** Fills the room's stage from the start of a match to its end screen. */
  Play: ComponentType<ViewProps<View, ViewEvent>>;
  /** Fills a shared screen, from the start to the end. Without it, the screen shows `Play`. */
  Screen?: ComponentType<ViewProps<View, ViewEvent>>;
  /** Takes the place of `Play` on a player's device, while a match is played in a room that has a screen. */
  Controller?: ComponentType<ViewProps<View, ViewEvent>>;
  /** Whether the match waits for this seat. When it begins to, the phone buzzes and a hidden tab's title says so. */
  isTurn?(view: View, seat: Seat): boolean;
  /** Stands beside each name in the list of players. */
  SeatNote?: ComponentType<ViewProps<View, ViewEvent> & { seat: Seat }>;
}

/** The default export of a game's lobby module. Every visitor downloads it, so it imports little. */
export interface GameLobby {
  /** Matches that the game's card offers ready set up. */
  presets?: { label: string; config(): object }[];
  files?: {
    /** Of the button on the game's card. */
    label: string;
    /** Whether files that were dropped on the lobby are this game's. Without it, it gets those that no game claims. */
    claims?(names: string[]): boolean;
    /**
     * Gives the settings that the files stand for, or throws an error that says what is wrong with them.
     * `before` is what it gave for the room's last files, for a game whose files add to each other.
     */
    read(files: File[], before?: Record<string, unknown>): Promise<Record<string, unknown>>;
  };
}

/** A game as the page knows it, whether Parea ships it or a project does. */
export interface GameClient<View = unknown, ViewEvent = unknown> {
  /** Loads the small part, which a session needs at once. */
  view(): Promise<{ evolveView: (view: View, event: ViewEvent) => void; realtime?: RealtimeView }>;
  /** Loads the part that draws. */
  ui(): Promise<GameUi<View, ViewEvent>>;
  lobby?: GameLobby;
}
