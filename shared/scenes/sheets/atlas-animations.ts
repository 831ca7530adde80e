// A sheet's animations: Aseprite's tags, TexturePacker's lists, or else frames that are named alike.
import { groupBy } from "../../core/group-by.ts";
import { cleanText, excerpt } from "../../core/text.ts";
import type { Part } from "../documents/part.ts";
import { evenlyPaced } from "../even-pace.ts";
import type { Animation } from "../files/animations-file.ts";
import { type Remark, remarkText } from "../files/lines.ts";
import { foldCase } from "../names.ts";

const MOST_ANIMATIONS = 1000;

export interface NamedFrame {
  name: string;
  ms: number;
}

type Run = [name: string, frames: number[]];

export function animationsOf(
  root: Part,
  frames: NamedFrame[],
): { animations: Animation[]; warnings: string[] } {
  const remarks: Remark[] = [];
  const tags = root.part("meta")?.parts("frameTags") ?? [];
  const lists = root.part("animations");
  if (tags.length + (lists?.names.length ?? 0) > MOST_ANIMATIONS)
    throw root.fault("meta", `A sheet can have at most ${MOST_ANIMATIONS} animations.`);
  const stated = [
    ...tags.map((tag) => runOfTag(tag, frames.length, remarks)),
    ...(lists ? runsOfLists(lists, frames, remarks) : []),
  ].filter(([, numbers]) => numbers.length > 0);
  const taken = new Set<string>();
  const animations = (stated.length > 0 ? stated : runsByName(frames)).map(([name, numbers]) =>
    evenlyPaced(
      freeName(name, taken),
      numbers.map((frame) => ({ frame, ms: (frames[frame] as NamedFrame).ms })),
    ),
  );
  // A sprite with no animations plays all its frames at the usual pace anyway.
  const saysNothing = stated.length === 0 && animations.length === 1 && isPlain(animations[0], frames.length);
  return { animations: saysNothing ? [] : animations, warnings: remarks.map(remarkText) };
}

function isPlain(animation: Animation | undefined, count: number): boolean {
  return count === 1 || (animation?.ms === undefined && animation?.frames.length === count);
}

function runOfTag(tag: Part, count: number, remarks: Remark[]): Run {
  const [name, from, to] = [tag.text("name"), tag.whole("from"), tag.whole("to")];
  if (to >= count || from > to) {
    const message = `The tag "${excerpt(name)}" has frames ${from} to ${to}, but the sheet has 0 to ${count - 1}.`;
    remarks.push({ line: tag.line, message });
  }
  const direction = tag.word("direction");
  const run = Array.from({ length: Math.min(to + 1, count) - from }, (_, i) => from + i);
  if (direction.endsWith("reverse")) run.reverse();
  return [name, direction.startsWith("ping") ? [...run, ...run.slice(1, -1).reverse()] : run];
}

function runsOfLists(lists: Part, frames: NamedFrame[], remarks: Remark[]): Run[] {
  const numbers = new Map<unknown, number>(frames.map(({ name }, number) => [name, number]));
  return lists.names.map((name) => {
    const listed = lists.get(name);
    const run = Array.isArray(listed) ? listed.flatMap((frame) => numbers.get(frame) ?? []) : [];
    if (!Array.isArray(listed) || run.length < listed.length) {
      const message = `The animation "${excerpt(name)}" names frames that the sheet does not have.`;
      remarks.push({ line: lists.lineOf(name), message });
    }
    return [name, run];
  });
}

/** `walk_12.png` has the stem `walk` and the place 12. */
export function partsOfName(name: string): { stem: string; place: number } {
  const bare = name.slice(-200).replace(/\.[a-z]\w*$/i, "");
  const digits = /\d*$/.exec(bare)?.[0] ?? "";
  return {
    stem: bare.slice(0, bare.length - digits.length).replace(/[\s/_.-]+$/, ""),
    place: Number(digits),
  };
}

/** `walk_1.png` and `walk_2.png` are `walk`. With one such name, or with no two alike, all the frames are one run. */
function runsByName(frames: NamedFrame[]): Run[] {
  const parted = frames.map(({ name }, frame) => ({ frame, ...partsOfName(name) }));
  const groups = [...groupBy(parted, ({ stem }) => stem)];
  if (groups.length === 1 || groups.length === frames.length) return [["Idle", [...frames.keys()]]];
  return groups.map(([stem, own]) => [stem, own.sort((a, b) => a.place - b.place).map(({ frame }) => frame)]);
}

/** One that `animations.txt` can hold. `walk_down` loses its separator, so that a walking sprite finds it. */
function freeName(given: string, taken: Set<string>): string {
  const stem =
    cleanText(given)
      .slice(0, 80)
      .replace(/[\s,;:/@]+/g, " ")
      .trim()
      .replace(/ (?=[-\d.])/g, "_")
      .replace(/^(walk|idle)[ _-](?=(?:up|down|left|right)$)/i, "$1") || "Animation";
  let name = stem;
  for (let count = 2; taken.has(foldCase(name)); count++) name = `${stem}-${count}`;
  taken.add(foldCase(name));
  return name;
}
