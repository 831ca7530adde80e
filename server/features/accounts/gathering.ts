// A quick match's room, from its making to its start. After that, or if this process dies, it is a room like any other.
import type { Game } from "../../../shared/core/game.ts";
import type { Draft } from "../../rooms/draft.ts";
import { visitorOf } from "../../rooms/identity.ts";
import { addBot, start } from "../../rooms/leader-commands.ts";
import type { LiveRoom } from "../../rooms/live-room.ts";
import { addSeat, removeSeat } from "../../rooms/player-commands.ts";
import type { Rooms } from "../../cluster/rooms.ts";
import type { Ticket } from "./queries/queue.ts";

export const ARRIVAL_MS = 10_000;
const LOOK_EVERY_MS = 250;

function addBots(draft: Draft, least: number): void {
  while (draft.game.hasBots && draft.record.seats.length < least) addBot(draft, "fair");
}

/** Makes a room in which each ticket is a seat's token, and bots bring the players up to `least`. */
export async function seatParty(rooms: Rooms, game: Game, party: Ticket[], least: number): Promise<LiveRoom> {
  const code = await rooms.create({ game: game.id, config: game.quickConfig, public: false });
  const room = await rooms.find(code);
  await room.run((draft) => {
    party.forEach(({ name, tokenHash, address, guest, account }, seat) => {
      const { banKeys } = visitorOf({ token: undefined, address, guest: guest ?? undefined, account }, code);
      addSeat(draft, { seat, name }, tokenHash, banKeys);
    });
    addBots(draft, least);
    room.startsItself = true;
  });
  return room;
}

/** Starts the match once everyone has added a nonce, or else in a while, with bots for those who never came. */
export function startOnArrival(room: LiveRoom, least: number): void {
  const { clock, log } = room.services;
  const { id } = room.match.record;
  const lastCall = clock.now() + ARRIVAL_MS;
  const step = (draft: Draft): void => {
    const { seats } = room.facts();
    const isWaiting = draft.match.id === id && draft.match.phase === "lobby";
    if (isWaiting && clock.now() < lastCall && !seats.every(({ ready }) => ready)) return later();
    room.startsItself = false;
    draft.hasNews = true;
    // With nobody here it stays as it is, for whoever comes to start.
    if (!isWaiting || !room.presence.isAnyoneHere) return;
    for (const { seat, present, ready } of seats) if (!present && !ready) removeSeat(draft, seat, "left");
    addBots(draft, least);
    start(draft);
  };
  const later = (): void => {
    clock.after(LOOK_EVERY_MS, () => {
      room
        .run(step)
        .catch((error: unknown) =>
          log.debug({ err: error, match: id }, "a quick match was left to its leader"),
        );
    });
  };
  later();
}
