import type { ComponentType } from "preact";
import type { Seat } from "../../shared/core/game.ts";
import { PROJECT_CLIENTS } from "./project/clients.ts";
import { MOST_FILE_BYTES, MOST_FILE_MB } from "../../shared/core/limits.ts";
import type { RoomProps } from "../ui/room/room-props.ts";

export interface GameUi<View = unknown, ViewEvent = unknown> {
  /** Fills the room's stage from the start of a match to its end screen. */
  Play: ComponentType<RoomProps<View, ViewEvent>>;
  /** Stands beside each name in the list of players. */
  SeatNote?: ComponentType<RoomProps<View, ViewEvent> & { seat: Seat }>;
}

/** A game's client, in two lazy parts: the small one that a session needs at once, and the one that draws. */
export interface GameClient<View = unknown, ViewEvent = unknown> {
  view(): Promise<{ evolveView: (view: View, event: ViewEvent) => void }>;
  ui(): Promise<GameUi<View, ViewEvent>>;
  /** Matches that the lobby offers ready set up. */
  presets?: { label: string; config(): object }[];
  /** What the lobby calls the files that the game takes, and whether some that were dropped there are such. */
  fileLabel: string;
  wantsFiles(names: string[]): boolean;
  /** Turns files that a player brings into settings, or throws an error that says what is wrong with them. */
  files(): Promise<{ settingsFrom: (files: File[]) => Promise<Record<string, unknown>> }>;
}

/** Checks that the two parts agree on their types, which the shell then has no need to know. */
function client<View, ViewEvent>(parts: GameClient<View, ViewEvent>): GameClient {
  return parts as unknown as GameClient;
}

function isPack(names: string[]): boolean {
  return names.length > 1 || /^(?:weapon|armor|potion|spell|rules|map)/i.test(names[0] ?? "");
}

const CLIENTS: Record<string, GameClient> = {
  mines: client({
    view: async () => ({ evolveView: (await import("../../shared/games/mines/board.ts")).evolveBoard }),
    ui: () => import("../games/mines/play.tsx"),
    files: () => import("../games/mines/files.ts"),
    fileLabel: "Board file",
    wantsFiles: (names) => !isPack(names),
    presets: [
      {
        label: "Daily board",
        config: () => ({
          level: "intermediate",
          noGuess: true,
          seed: `daily ${new Date().toISOString().slice(0, 10)}`,
        }),
      },
    ],
  }),
  quest: client({
    view: async () => ({ evolveView: (await import("../../shared/games/quest/evolve.ts")).evolveParty }),
    ui: () => import("../games/quest/play.tsx"),
    files: () => import("../games/quest/files.ts"),
    fileLabel: "Your own pack",
    wantsFiles: isPack,
  }),
};

const WITHOUT_FILES: Omit<GameClient, "view" | "ui"> = {
  fileLabel: "",
  wantsFiles: () => false,
  files: () => Promise.reject(new Error("This game takes no files.")),
};

export function clientOf(game: string): GameClient {
  const own = Object.hasOwn(PROJECT_CLIENTS, game) && PROJECT_CLIENTS[game];
  const found = own ? ({ ...WITHOUT_FILES, ...own } as GameClient) : CLIENTS[game];
  if (!found) throw new Error(`This page cannot draw the game "${game}".`);
  return found;
}

export async function settingsFromFiles(game: string, files: File[]): Promise<Record<string, unknown>> {
  const large = files.find((file) => file.size > MOST_FILE_BYTES);
  if (large) throw new Error(`${large.name} is larger than ${MOST_FILE_MB} MB, which is the most.`);
  return (await clientOf(game).files()).settingsFrom(files);
}
