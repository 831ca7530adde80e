// The workbench's room, and the tokens of all who are in it.
import type { Seat } from "../../../shared/core/game.ts";
import type { MatchReport } from "../../../shared/core/protocol.ts";
import { Api } from "../../net/api.ts";
import { api } from "../../ui/host.ts";
import { saved } from "../../ui/saved.ts";

export interface Frame {
  /** Names its link and its storage. */
  link: string;
  name: string;
  seat: Seat | null;
  token: string;
}

export const devApi = new Api(`${api.base}dev/`);
export const table = saved<{ code: string; frames: Frame[] }>("workbench", { code: "", frames: [] });

/** Each player is the same person from room to room, so that their saves stay theirs. */
async function sitDown(code: string, number: number): Promise<Frame> {
  const name = `Player ${number}`;
  const own = new Api(api.base, `workbench-${number}`);
  const { seat, token } = await own.post<{ seat: Seat; token: string }>(`matches/${code}/seats`, { name });
  return { link: String(number), name, seat, token };
}

/** With two players, or as many as the game needs or allows. */
export async function newTable(game: string): Promise<void> {
  const { code } = await api.post<{ code: string }>("matches", { game });
  const frames: Frame[] = [];
  for (;;) {
    const { vacancy, minSeats } = await api.get<MatchReport>(`matches/${code}`);
    if (!vacancy || frames.length >= Math.max(minSeats, 2)) break;
    frames.push(await sitDown(code, frames.length + 1));
  }
  const { token } = await api.post<{ token: string }>(`matches/${code}/spectators`);
  table.set({ code, frames: [...frames, { link: "spectator", name: "Spectator", seat: null, token }] });
}

export async function addSeat(): Promise<void> {
  const { code, frames } = table.value;
  table.set({ code, frames: frames.toSpliced(-1, 0, await sitDown(code, frames.length)) });
}

export function asLeader(leader: Seat | null, command: string): Promise<unknown> {
  const { code, frames } = table.value;
  return api.post(`matches/${code}/${command}`, {}, frames.findLast(({ seat }) => seat === leader)?.token);
}
