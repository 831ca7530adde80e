import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { MinesProps } from "./board-view.tsx";
import { tapFlags } from "./controls.ts";

const LESSONS = ["open", "flag", "chord"] as const;
const MOVES_COACHED = 20;
type Lesson = (typeof LESSONS)[number];

/** The moves, in the words of the device at hand. */
function gestures(isDuel: boolean): Record<Lesson, string> {
  if (!matchMedia("(pointer: coarse)").matches) {
    return { open: "Click a cell, or use the arrows and Space.", flag: "Right-click or F", chord: "Click" };
  }
  const [open, flag] = tapFlags.value && !isDuel ? ["Hold", "A tap"] : ["Tap", "Holding a cell"];
  return { open: `${open} a cell.`, flag, chord: "Tap" };
}

function advice({ session: { view }, facts }: MinesProps, lesson: Lesson): string {
  const { open, flag, chord } = gestures(view.duel !== undefined);
  if (view.duel) {
    return lesson === "open"
      ? `Here you want the mines: each scores, and you go again. ${open}`
      : "A number counts the mines that touch it. When you are behind, Blast opens 5×5, once.";
  }
  if (lesson === "flag") return `A number counts the mines that touch it. ${flag} flags a mine.`;
  if (lesson === "chord") return `${chord} a number that has all its flags to open the rest around it.`;
  if (view.race) return `Be the first to open every cell that has no mine. ${open}`;
  const isSafe = view.startedAt === null && !facts.hidden.includes("board");
  return `Together, open every cell that has no mine. ${open}${isSafe ? " The first is safe." : ""}`;
}

/** A line by the board, which teaches the next move as the player makes each, and then falls silent. */
export function Coach(room: MinesProps): JSX.Element {
  const { session } = room;
  const [learnt, setLearnt] = useState(0);
  const [moves, setMoves] = useState(0);
  useEffect(
    () =>
      session.listen({
        event(event) {
          if (!("seat" in event) || event.seat !== session.seat) return;
          setMoves((count) => Math.min(MOVES_COACHED, count + 1));
          if (event.type === "opened") setLearnt((count) => Math.max(count, 1));
          if (event.type === "flagged") setLearnt((count) => count && 2);
        },
      }),
    [],
  );
  const isDone = session.watch().race?.runners.some(({ seat, result }) => seat === session.seat && result);
  return (
    <p class="coach soft">{moves < MOVES_COACHED && !isDone && advice(room, LESSONS[learnt] ?? "chord")}</p>
  );
}
