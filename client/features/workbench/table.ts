// The workbench's room, and the tokens of all who are in it.
import { SCREEN, type Seat, SPECTATOR, type Viewer } from "../../../shared/core/game.ts";
import type { MatchReport } from "../../../shared/core/protocol.ts";
import { Api } from "../../net/api.ts";
import { api } from "../../ui/host.ts";
import { saved } from "../../ui/saved.ts";

export interface Frame {
  /** Names its link and its storage. */
  link: string;
  name: string;
  seat: Viewer;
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

/** With a name, since only such a spectator may send a game's `spectatorActions`. */
async function watch(code: string): Promise<Frame> {
  const [link, name] = ["spectator", "Spectator"];
  const own = new Api(api.base, `workbench-${link}`);
  const { token } = await own.post<{ token: string }>(`matches/${code}/spectators`, { name });
  return { link, name, seat: SPECTATOR, token };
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
  table.set({ code, frames: [...frames, await watch(code)] });
}

export async function addSeat(): Promise<void> {
  const { code, frames } = table.value;
  const number = frames.filter((frame) => !isScreen(frame)).length;
  table.set({ code, frames: frames.toSpliced(-1, 0, await sitDown(code, number)) });
}

export function isScreen({ seat }: Frame): boolean {
  return seat === SCREEN;
}

/** Adds a shared screen, or takes it away. */
export async function toggleScreen(leader: Seat | null): Promise<void> {
  const { code, frames } = table.value;
  const screen = frames.find(isScreen);
  if (screen) {
    table.set({ code, frames: frames.filter((frame) => frame !== screen) });
    await api.post(`matches/${code}/leave`, {}, screen.token);
  } else {
    const { token } = await asLeader<{ token: string }>(leader, "screens");
    table.set({ code, frames: [{ link: "screen", name: "Screen", seat: SCREEN, token }, ...frames] });
  }
}

export function asLeader<Reply>(leader: Seat | null, command: string): Promise<Reply> {
  const { code, frames } = table.value;
  return api.post(`matches/${code}/${command}`, {}, frames.findLast(({ seat }) => seat === leader)?.token);
}
