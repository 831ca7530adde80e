import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal, type RefusalJson } from "../../shared/core/refusal.ts";
import { asRefusal } from "../rooms/errors.ts";
import type { LiveRoom } from "../rooms/live-room.ts";
import { commonStore, ownProcessId } from "../transport/matchmaker.ts";
import type { Rooms } from "./rooms.ts";

const PATIENCE_MS = 5000;

interface Question<Wish> {
  id: string;
  from: string;
  code: string;
  wish: Wish;
}

type Answer<Result> = { id: string } & ({ result: Result } | { why: RefusalJson; status: number });

/**
 * Work on a room that no HTTP request brings. It is done in whichever process has the room, so every process
 * defines it, and it takes and gives plain JSON.
 */
export async function errand<Wish, Result>(
  name: string,
  rooms: Rooms,
  work: (room: LiveRoom, wish: Wish) => Promise<Result>,
): Promise<(code: string, wish: Wish) => Promise<Result>> {
  const topic = `parea:errand:${name}`;
  const waiting = new Map<string, (answer: Answer<Result>) => void>();

  async function answer({ id, from, code, wish }: Question<Wish>): Promise<void> {
    const room = await rooms.find(code);
    const reply = await work(room, wish).then(
      (result) => ({ result }),
      (error: unknown) => {
        const why = asRefusal(error, room.services.log);
        return { why: why.toJSON(), status: why.status };
      },
    );
    await commonStore().publish(`${topic}:${from}`, { id, ...reply } satisfies Answer<Result>);
  }
  await commonStore().subscribe(topic, (question: Question<Wish>) => {
    if (rooms.has(question.code)) answer(question).catch(() => {});
  });
  await commonStore().subscribe(`${topic}:${ownProcessId()}`, (reply: Answer<Result>) =>
    waiting.get(reply.id)?.(reply),
  );

  return async (code, wish) => {
    const found = await rooms.find(code).catch((error: unknown) => {
      if (error instanceof Refusal && error.code === "unavailable" && rooms.isOpen) return error;
      throw error;
    });
    if (!(found instanceof Refusal)) return work(found, wish);

    const id = randomUUID();
    const answered = new Promise<Answer<Result>>((resolve) => waiting.set(id, resolve));
    void commonStore().publish(topic, { id, from: ownProcessId(), code, wish } satisfies Question<Wish>);
    const reply = await Promise.race([answered, sleep(PATIENCE_MS, null, { ref: false })]);
    waiting.delete(id);
    if (!reply) throw found;
    if ("why" in reply) throw new Refusal(reply.why, reply.status);
    return reply.result;
  };
}
