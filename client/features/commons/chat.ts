import { computed, signal } from "@preact/signals";
import { saved } from "../../ui/saved.ts";
import type { Heard, Stroll } from "./stroll.ts";

const LINES_KEPT = 50;
const MOST_MUTED = 200;

export interface Line {
  key: number;
  walker: string;
  person: string;
  name: string;
  /** What they said, or the game that they sat down to. */
  text?: string;
  game?: string;
}

/** Those whom this browser's user does not want to hear. They are not told. */
export const mutedPeople = saved<string[]>("commons.muted", []);

export function setMuted(person: string, isMuted: boolean): void {
  const others = mutedPeople.value.filter((other) => other !== person);
  mutedPeople.set(isMuted ? [...others, person].slice(-MOST_MUTED) : others);
}

/** What is said in the scenes, and the player's own line on its way. */
export class Chat {
  readonly #all = signal<readonly Line[]>([]);
  readonly lines = computed(() =>
    this.#all.value.filter(({ person }) => !mutedPeople.value.includes(person)),
  );
  readonly #stroll: Pick<Stroll, "send" | "visit">;
  #count = 0;
  #unanswered: { resolve(): void; reject(why: Error): void } | undefined;

  constructor(stroll: Pick<Stroll, "send" | "visit">) {
    this.#stroll = stroll;
  }

  /** One at a time. It has been taken once it is heard back. */
  say(text: string): Promise<void> {
    return new Promise<void>((resolve, reject) => {
      this.#unanswered = { resolve, reject };
      if (this.#stroll.visit.peek()) this.#stroll.send("say", { text });
      else this.cutOff();
    });
  }

  cutOff(): void {
    this.#unanswered?.reject(new Error("Not connected. Send it when the scene is back."));
  }

  hear({ type, body }: Heard): void {
    if (type === "refused") this.#unanswered?.reject(new Error(body.message));
    if (type !== "said" && type !== "sat") return;
    if (type === "said" && body.walker === this.#stroll.visit.peek()?.id) this.#unanswered?.resolve();
    this.#all.value = [...this.#all.peek(), { ...body, key: this.#count++ }].slice(-LINES_KEPT);
  }
}
