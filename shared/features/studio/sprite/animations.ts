// The lines of a sprite's `animations.txt`. They name frames by id, so no edit of the image set can misdirect them.
import * as Y from "yjs";
import {
  animationLine,
  MOST_FRAMES,
  PACES,
  paceText,
  readAnimations,
} from "../../../scenes/files/animations-file.ts";
import { BadLine, type Line, textOf, withCode } from "../../../scenes/files/lines.ts";
import { FRAME_MS } from "../../../scenes/frames.ts";
import { foldCase } from "../../../scenes/names.ts";
import type { Footing } from "../codec.ts";
import { framesOf } from "./frames.ts";

/** `text` and `end` as they were read, and for an animation its `name`, `frames` and perhaps `ms`. */
type SharedLine = Y.Map<string | number | Y.Array<string>>;

export interface SharedAnimation {
  line: SharedLine;
  name: string;
  /** By number. With none, the animation is left out of the file. */
  frames: number[];
  ms: number | undefined;
}

const linesOf = (doc: Y.Doc): Y.Array<SharedLine> => doc.getArray("animations");

/** Any editor can put anything in the list. */
const realLinesOf = (doc: Y.Doc): SharedLine[] =>
  linesOf(doc)
    .toArray()
    .filter((line) => line instanceof Y.Map);

function stringIn(line: SharedLine, key: "text" | "end" | "name"): string {
  const value = line.get(key);
  return typeof value === "string" ? value : "";
}

function idsIn(line: SharedLine): Y.Array<string> | null {
  const ids = line.get("frames");
  return ids instanceof Y.Array ? ids : null;
}

function paceIn(line: SharedLine): number | undefined {
  const ms = line.get("ms");
  return typeof ms === "number" && ms >= PACES.least && ms <= PACES.most ? Math.round(ms) : undefined;
}

export function animationsOf(doc: Y.Doc): SharedAnimation[] {
  const numbers = new Map(
    framesOf(doc)
      .slice(0, MOST_FRAMES)
      .map((id, number) => [id, number]),
  );
  return realLinesOf(doc).flatMap((line) => {
    const ids = idsIn(line)?.toArray();
    return ids
      ? {
          line,
          name: stringIn(line, "name"),
          frames: ids.flatMap((id) => numbers.get(id) ?? []),
          ms: paceIn(line),
        }
      : [];
  });
}

/** An animation's name in the footing is the text that it began with, since an undo gives it another map. */
export function watchAnimations(doc: Y.Doc, { altered, used }: Footing): void {
  linesOf(doc).observeDeep((events) => {
    for (const { path, changes } of events) {
      const changed = path.length > 0 ? linesOf(doc).get(Number(path[0])) : null;
      if (changed instanceof Y.Map) used.add(stringIn(changed, "text"));
      for (const added of changes.delta.flatMap(({ insert }): unknown => insert ?? [])) {
        if (typeof added === "string") used.add(added);
        if (!(added instanceof Y.Map)) continue;
        altered.add(stringIn(added as SharedLine, "text"));
        for (const id of idsIn(added as SharedLine) ?? []) used.add(id);
      }
    }
  });
}

/** The file. Lines that say what they said come out as they went in. */
export function animationsText(doc: Y.Doc): string {
  const animations = new Map(animationsOf(doc).map((animation) => [animation.line, animation]));
  const lines = realLinesOf(doc).map((line): Line<unknown>[] => {
    const [text, end, animation] = [stringIn(line, "text"), stringIn(line, "end"), animations.get(line)];
    if (!animation) return [{ text, end, declaration: null }];
    if (animation.frames.length > 0) return [{ text: rewritten(text, animation), end, declaration: null }];
    const comment = withCode(text, "").trim();
    return comment === "" ? [] : [{ text: comment, end, declaration: null }];
  });
  return textOf(lines.flat());
}

function rewritten(text: string, { name, frames, ms }: SharedAnimation): string {
  try {
    return animationLine({ name, frames, ms }, readAnimations(text).lines[0]).text;
  } catch (error) {
    if (!(error instanceof BadLine)) throw error;
    // A name such as "Walk 2" can only have been read with a colon after it.
    return withCode(text, `${name}: ${frames.join(" ")}${paceText(ms)}`);
  }
}

/** Adds a file's lines at the end. Its frame numbers are places in `ids`. */
export function appendAnimations(doc: Y.Doc, text: string, ids: readonly (string | undefined)[]): void {
  const lines = readAnimations(text).lines.map(({ text, end, declaration }) => {
    const line: SharedLine = new Y.Map(Object.entries({ text, end }));
    if (declaration) {
      line.set("name", declaration.name);
      line.set("frames", Y.Array.from(declaration.frames.flatMap((number) => ids[number] ?? [])));
      if (declaration.ms !== undefined) line.set("ms", declaration.ms);
    }
    return line;
  });
  linesOf(doc).push(lines);
}

export function clearAnimations(doc: Y.Doc): void {
  linesOf(doc).delete(0, linesOf(doc).length);
}

/** Throws a `BadLine` for a name that is taken, or that the file cannot hold. */
export function addAnimation(doc: Y.Doc, name: string, frames: number[]): SharedLine {
  const { text } = animationLine({ name: checkedName(doc, name), frames });
  const [first] = realLinesOf(doc);
  appendAnimations(doc, text + ((first && stringIn(first, "end")) || "\n"), framesOf(doc));
  return linesOf(doc).get(linesOf(doc).length - 1);
}

export function renameAnimation(doc: Y.Doc, line: SharedLine, name: string): void {
  line.set("name", checkedName(doc, name, line));
}

export function setAnimationPace(line: SharedLine, ms: number): void {
  if (ms === FRAME_MS) line.delete("ms");
  else line.set("ms", ms);
}

function checkedName(doc: Y.Doc, typed: string, own?: SharedLine): string {
  const name = typed.trim().replace(/\s+/g, " ");
  if (name === "") throw new BadLine("An animation needs a name.");
  if (animationsOf(doc).some((other) => other.line !== own && foldCase(other.name) === foldCase(name))) {
    throw new BadLine(`There is already an animation called ${name}.`);
  }
  try {
    animationLine({ name, frames: [0] });
  } catch {
    throw new BadLine(`A name cannot have "//", a comma, a semicolon, a last colon or a number on its own.`);
  }
  return name;
}

/** Changes only the part that differs, so that a friend's change to the same list survives. Throws a `BadLine`. */
export function setAnimationFrames(doc: Y.Doc, line: SharedLine, numbers: number[]): void {
  const [frames, list] = [framesOf(doc), idsIn(line)];
  const wanted = numbers.map((number) => {
    const id = frames[number];
    if (id === undefined) throw new BadLine(`There is no frame ${number}: the last is ${frames.length - 1}.`);
    return id;
  });
  if (!list) return;
  const shown = list.toArray().flatMap((id, at) => (frames.includes(id) ? { id, at } : []));
  const shorter = Math.min(shown.length, wanted.length);
  let [head, tail] = [0, 0];
  while (head < shorter && shown[head]?.id === wanted[head]) head++;
  while (head + tail < shorter && shown.at(-1 - tail)?.id === wanted.at(-1 - tail)) tail++;
  for (const { at } of shown.slice(head, shown.length - tail).reverse()) list.delete(at);
  const added = wanted.slice(head, wanted.length - tail);
  if (added.length > 0) list.insert(shown[head]?.at ?? list.length, added);
}

/** From what a person types, such as `0 1 2` or `0-3, 2, 1`. Throws a `BadLine`. */
export function readFrameList(text: string): number[] {
  const words = text
    .replace(/\s*[-–]\s*/g, "-")
    .split(/[\s,;]+/)
    .filter(Boolean);
  if (words.length === 0) throw new BadLine("An animation needs at least one frame.");
  return words.flatMap((word) => {
    const match = /^(\d{1,3})(?:-(\d{1,3}))?$/.exec(word);
    if (!match) throw new BadLine("Frames are numbers, such as 0 1 2 1, or a range, such as 0-3.");
    const [from, to] = [Number(match[1]), Number(match[2] ?? match[1])];
    return Array.from({ length: Math.abs(to - from) + 1 }, (_, i) => from + (to < from ? -i : i));
  });
}

export function deleteAnimation(doc: Y.Doc, line: SharedLine): void {
  const at = linesOf(doc).toArray().indexOf(line);
  if (at >= 0) linesOf(doc).delete(at);
}
