import type { Reservation } from "../../shared/core/protocol.ts";
import type { Api } from "./api.ts";

/** The server keeps a reservation for 15 seconds. */
const FRESH_MS = 10_000;

/** The reservation that came with the newest seat, until that seat's first link takes it. */
let spare: { token: string; reservation: Reservation; until: number } | undefined;

/** Takes a seat and gives its token. The same reply reserves its first socket, which saves a round trip. */
export async function claimSeat(
  api: Api,
  code: string,
  name: string | undefined,
  choice?: unknown,
  seat?: number,
): Promise<string> {
  const until = Date.now() + FRESH_MS;
  const { token, socket } = await api.post<{ token: string; socket?: Reservation }>(`matches/${code}/seats`, {
    name,
    choice,
    seat,
    connect: true,
  });
  spare = socket && { token, reservation: socket, until };
  return token;
}

/** What opens one socket: for a seat, or without a token for a spectator. */
export async function reserve(api: Api, code: string, token: string | undefined): Promise<Reservation> {
  if (spare && spare.token === token) {
    const { reservation, until } = spare;
    spare = undefined;
    if (Date.now() < until) return reservation;
  }
  return api.post(`matches/${code}/connections`, {}, token);
}
