// Gathers what a scene needs from the content tree into one reply.
import { hash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { excerpt } from "../../../shared/core/text.ts";
import {
  type AnimatedSprite,
  ASSET_KINDS,
  type AssetKind,
  type AssetList,
  LARGEST_PICTURE,
  type Needs,
  type Picture,
} from "../../../shared/scenes/assets.ts";
import { MOST_FRAMES, readAnimations } from "../../../shared/scenes/files/animations-file.ts";
import { declarationsOf, remarkText, type Source } from "../../../shared/scenes/files/lines.ts";
import { decodeSource } from "../../../shared/scenes/files/decode-source.ts";
import { particleLanguage } from "../../../shared/scenes/files/particle-file.ts";
import { roleLanguage } from "../../../shared/scenes/files/role-file.ts";
import { faultInName, keyOf } from "../../../shared/scenes/names.ts";
import { Failure } from "../../base/failure.ts";
import type { ContentTree, Found } from "../../base/content-tree.ts";

/** A smaller picture travels in the reply, which saves a request for each frame of each sprite. */
const INLINE_BYTES = 8 * 1024;
const NAMES_A_TURN = 25;
const PNG_START = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");

interface Remarks {
  warnings: string[];
  errors: string[];
}

type Read = (tree: ContentTree, found: Found, remarks: Remarks) => Promise<unknown>;

const KINDS: Record<AssetKind, { path(name: string): string[]; read: Read }> = {
  maps: { path: (name) => ["Scenes", name, "map.png"], read: readPicture },
  sprites: { path: (name) => ["Sprites", withExtension(name, "png")], read: readPicture },
  animatedSprites: {
    path: (name) => ["AnimatedSprites", name.replace(/\.png$/i, "")],
    read: readAnimatedSprite,
  },
  sounds: {
    path: (name) => ["Sounds", withExtension(name, "wav")],
    read: async (tree, found) => urlOf(found, await tree.read(found)),
  },
  roles: {
    path: (name) => ["Roles", withExtension(name, "txt")],
    read: (...args) => readLines((text) => roleLanguage.read(text), ...args),
  },
  particles: {
    path: (name) => ["Particles", withExtension(name, "txt")],
    read: (...args) => readLines((text) => particleLanguage.read(text), ...args),
  },
};

export async function loadAssets(tree: ContentTree, needs: Needs): Promise<AssetList> {
  const list: AssetList = {
    maps: [],
    sprites: [],
    animatedSprites: [],
    sounds: [],
    roles: [],
    particles: [],
    warnings: [],
    errors: [],
  };
  let loaded = 0;
  const load = async (kind: AssetKind, names: readonly string[]): Promise<void> => {
    for (const name of new Map(names.map((each) => [keyOf(each), each])).values()) {
      // What is remembered comes without a wait, so a long list would keep the event loop to itself.
      if (++loaded % NAMES_A_TURN === 0) await sleep(2);
      const { asset, warnings, errors } = await loadOne(tree, kind, name);
      if (asset !== undefined) (list[kind] as [string, unknown][]).push([name, asset]);
      list.warnings.push(...warnings);
      list.errors.push(...errors);
    }
  };
  for (const kind of ASSET_KINDS) if (kind !== "sounds") await load(kind, needs[kind] ?? []);
  const ofRoles = list.roles.flatMap(([, steps]) =>
    steps.flatMap((step) => (step.kind === "sound" ? step.sound : [])),
  );
  await load("sounds", [...(needs.sounds ?? []), ...ofRoles]);
  return list;
}

async function loadOne(
  tree: ContentTree,
  kind: AssetKind,
  name: string,
): Promise<Remarks & { asset?: unknown }> {
  const fault = faultInName(name);
  if (fault) return { warnings: [], errors: [`The name ${fault}.`] };
  const path = KINDS[kind].path(name);
  const found =
    (await tree.find(path)) ??
    // A still sprite that has gained an animation shows its first frame.
    (kind === "sprites" ? await tree.find([...KINDS.animatedSprites.path(name), "0.png"]) : null);
  // A scene of tiles or sprites alone needs no background.
  if (!found)
    return { warnings: kind === "maps" ? [] : [`${excerpt(path.join("/"), 140)} is missing.`], errors: [] };
  return tree.remember(`${kind}:${found.path}`, async () => {
    const remarks: Remarks = { warnings: [], errors: [] };
    return { asset: await noting(remarks, KINDS[kind].read(tree, found, remarks)), ...remarks };
  });
}

/** One bad file spoils nothing but itself. */
function noting<T>(remarks: Remarks, reading: Promise<T>): Promise<T | undefined> {
  return reading.catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    remarks.errors.push(error.message);
    return undefined;
  });
}

function withExtension(name: string, extension: string): string {
  return name.toLowerCase().endsWith(`.${extension}`) ? name : `${name}.${extension}`;
}

function urlOf({ names }: Found, bytes: Buffer): string {
  return `content/${names.map(encodeURIComponent).join("/")}?v=${hash("sha256", bytes, "base64url").slice(0, 12)}`;
}

async function readPicture(tree: ContentTree, found: Found): Promise<Picture> {
  const bytes = await tree.read(found);
  const file = found.names.join("/");
  if (bytes.length < 24 || !bytes.subarray(0, 16).equals(PNG_START))
    throw new Failure(`${file} is not a PNG picture.`);
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  if (Math.max(width, height) > LARGEST_PICTURE) {
    throw new Failure(
      `${file} is ${width}×${height}, and a picture can be at most ${LARGEST_PICTURE} on a side.`,
    );
  }
  const url =
    bytes.length <= INLINE_BYTES ? `data:image/png;base64,${bytes.toString("base64")}` : urlOf(found, bytes);
  return { width, height, url };
}

async function readLines<Declaration>(
  read: (text: string) => Source<Declaration>,
  tree: ContentTree,
  found: Found,
  remarks: Remarks,
): Promise<Declaration[]> {
  const source = read(decodeSource(await tree.read(found)));
  for (const kind of ["warnings", "errors"] as const) {
    remarks[kind].push(
      ...source[kind].slice(0, 20).map((remark) => `${found.names.join("/")}, ${remarkText(remark)}`),
    );
  }
  return declarationsOf(source);
}

async function readAnimatedSprite(
  tree: ContentTree,
  folder: Found,
  remarks: Remarks,
): Promise<AnimatedSprite> {
  const inside = (name: string): Promise<Found | null> => tree.findIn(folder.root, [...folder.names, name]);
  const frames: (Picture | null)[] = [];
  for (const name of await tree.list(folder.names, [folder.root])) {
    const number = Number(/^(\d+)\.png$/i.exec(name)?.[1]);
    const found = number < MOST_FRAMES ? await inside(name) : null;
    if (found) frames[number] = (await noting(remarks, readPicture(tree, found))) ?? null;
  }
  const listed = await inside("animations.txt");
  const animations = listed ? await readLines(readAnimations, tree, listed, remarks) : [];
  const present = frames.flatMap((_, number) => number);
  if (animations.length === 0) animations.push({ name: "Idle", frames: present.length > 0 ? present : [0] });
  for (const number of new Set(animations.flatMap((animation) => animation.frames))) {
    if (frames[number] === undefined)
      remarks.warnings.push(`${folder.names.join("/")}/${number}.png is missing.`);
  }
  return { frames: Array.from(frames, (frame) => frame ?? null), animations };
}
