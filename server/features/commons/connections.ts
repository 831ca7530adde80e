import { type Refusal, refusal } from "../../../shared/core/refusal.ts";
import { commonStore, ownProcessId } from "../../transport/matchmaker.ts";
import type { Arrival } from "./scene-room.ts";

const ARRIVED = "parea:commons:arrived";

interface News {
  key: string;
  ticket: number;
  from: string;
}

/** One connection for each walker in the whole cluster: the one with the highest ticket. */
export class Connections {
  readonly #here = new Map<string, { ticket: number; end(why: Refusal): void }>();

  async listen(): Promise<void> {
    await commonStore().subscribe(ARRIVED, (news: News) => this.#hear(news));
  }

  /** Ends an older connection, or refuses. Gives the function that forgets this one. */
  add({ key, ticket }: Arrival, end: (why: Refusal) => void): () => void {
    if ((this.#here.get(key)?.ticket ?? 0) > ticket) throw replaced();
    this.endHere(key);
    this.#here.set(key, { ticket, end });
    announce(key, ticket);
    return () => this.#here.get(key)?.end === end && this.#here.delete(key);
  }

  endHere(key: string): void {
    this.#here.get(key)?.end(replaced());
  }

  #hear({ key, ticket, from }: News): void {
    const own = this.#here.get(key);
    if (!own || from === ownProcessId()) return;
    const isOwnNewer = own.ticket === ticket ? ownProcessId() > from : own.ticket > ticket;
    if (isOwnNewer) announce(key, own.ticket);
    else own.end(replaced());
  }
}

function announce(key: string, ticket: number): void {
  void commonStore().publish(ARRIVED, { key, ticket, from: ownProcessId() } satisfies News);
}

function replaced(): Refusal {
  return refusal("replaced", "You have come into the Commons in another tab.");
}
