// Lean clients on bare sockets. They send what a page would, to either server, and read only the count of ticks.
import type { Socket } from "node:net";
import {
  addressOf,
  DATA,
  JOIN,
  message,
  openSocket,
  PATCH,
  post,
  type Seated,
  STATE,
} from "../rooms/clients.ts";
import { CONFIG, LEAD, type Script } from "./workload.ts";

const [HOLD_EVERY, PROBE_EVERY] = [3, 15];
/** In MessagePack, a list of three. */
const WITH_EVENTS = 0x93;

export interface Match {
  seed: string;
  script: Script;
  /** Hears of each frame to the first seat. */
  onFrame?(hasEvents: boolean): void;
}

export type Join = (url: string, match: Match) => Promise<Socket[]>;

/** `read` says whether a message is the frame of the next tick. */
async function play(
  url: string,
  reservation: Record<string, string>,
  inputs: Map<number, number[]>,
  read: (frame: Buffer) => boolean,
): Promise<Socket> {
  let [tick, sentAt, held] = [0, 0, [0, 0, 0, 0, 0]];
  const [, socket] = await openSocket(addressOf(url, reservation), (frame, link) => {
    if (frame[0] === JOIN) link.send(Buffer.of(JOIN));
    if (!read(frame)) return frame[0] === STATE;
    const input = inputs.get(++tick + LEAD);
    if (input || tick - sentAt >= HOLD_EVERY) {
      [sentAt, held] = [tick, input ?? held];
      link.send(message("input", [tick, tick + LEAD, ...held]));
    }
    if (tick % PROBE_EVERY === 0) link.send(message("clock", performance.now()));
    return false;
  });
  return socket;
}

export const joinParea: Join = async (url, match) => {
  const [{ code }] = await post(`${url}api/matches`, {
    game: "lanterns",
    config: { ...CONFIG, seed: match.seed },
  });
  const sockets: Socket[] = [];
  let leader: string | undefined;
  for (const [seat, inputs] of match.script.entries()) {
    const [{ token, socket }] = await post<Seated>(`${url}api/matches/${code}/seats`, {
      name: `Player ${seat + 1}`,
      connect: true,
    });
    leader ??= token;
    const read = (frame: Buffer): boolean => {
      const isFrame = frame[0] === DATA && frame.toString("latin1", 2, 7) === "frame";
      if (isFrame && seat === 0) match.onFrame?.(frame[7] === WITH_EVENTS);
      return isFrame;
    };
    sockets.push(await play(url, socket, inputs, read));
  }
  await post(`${url}api/matches/${code}/start`, {}, leader);
  return sockets;
};

export const joinColyseus: Join = async (url, { seed, script }) => {
  const sockets: Socket[] = [];
  let roomId: string | undefined;
  for (const inputs of script) {
    const [reservation] = await post(
      roomId ? `${url}matchmake/joinById/${roomId}` : `${url}matchmake/create/lanterns`,
      { seed },
    );
    roomId = reservation.roomId;
    sockets.push(await play(url, reservation, inputs, (frame) => frame[0] === PATCH));
  }
  return sockets;
};
