// What can be done to a selection. Things are given by their rows' ids.
import { groupBy } from "../../../core/group-by.ts";
import { around } from "../../../scenes/area-index.ts";
import type { Assets } from "../../../scenes/assets.ts";
import type { SceneDeclaration } from "../../../scenes/files/scene-file.ts";
import { overlaps, type Point } from "../../../scenes/shapes.ts";
import { walkerAt } from "../../../scenes/walker.ts";
import { Draft, mentionsOf, type Row } from "./draft.ts";
import type { Edit } from "./edit.ts";
import { movedBy, outlineOf } from "./geometry.ts";
import { settled } from "./references.ts";

const DUSK = 150;

export type Arrangement = "front" | "forward" | "backward" | "back";

/** The lines of the things once they have moved. A light that a sprite carries goes with it. */
export function shifted(
  draft: Draft,
  ids: Iterable<string>,
  by: Point,
  assets: Assets,
): Map<string, SceneDeclaration> {
  const lines = new Map<string, SceneDeclaration>();
  for (const id of ids) {
    const carried = draft.attachedTo(id).flatMap(({ about }) => (about.sprite === id && about.light) || []);
    for (const each of [id, ...carried]) {
      const said = draft.row(each)?.declaration;
      if (said && outlineOf(said, assets)) lines.set(each, movedBy(said, by, assets));
    }
  }
  return lines;
}

/** The things and what is said of them, as a scene's file of their own. There is one player, so that stays behind. */
export function copied(draft: Draft, ids: ReadonlySet<string>, assets: Assets): string {
  const isPlaced = (id: string | undefined): boolean =>
    id !== undefined && ids.has(id) && outlineOf(draft.row(id)?.declaration ?? null, assets) !== null;
  const rows = draft.rows.filter(({ id, declaration, about }) => {
    const mentions = mentionsOf(declaration);
    if (mentions.length === 0) return isPlaced(id);
    return declaration?.kind !== "player" && mentions.every(({ target }) => isPlaced(about[target]));
  });
  return settled(rows, new Draft(rows, undefined, draft))
    .map(({ text }) => `${text}\n`)
    .join("");
}

/** Adds the things of a text at the end. `shift` is given the middle of them, and says how far to move them. */
export function paste(edit: Edit, text: string, assets: Assets, shift: (middle: Point) => Point): string[] {
  const source = new Draft(text.split(/\r\n|[\r\n]/).map((line, i) => ({ id: String(i), text: line })));
  const { x, y, w, h } = around(source.rows.flatMap((row) => outlineOf(row.declaration, assets) ?? []));
  const by = shift({ x: x + w / 2, y: y + h / 2 });
  const ids = new Map<string | undefined, string>();
  const added: [string, Row["about"]][] = [];
  for (const { id, declaration: said, about } of source.rows) {
    if (!said || said.kind === "player" || said.kind === "tileRow") continue;
    const mentions = mentionsOf(said);
    if (outlineOf(said, assets)) ids.set(id, edit.add(movedBy(said, by, assets)));
    else if (mentions.length > 0 && mentions.every(({ target }) => about[target]))
      added.push([edit.add(said), about]);
  }
  // A line may name a thing that comes further down.
  for (const [id, { sprite, light }] of added)
    edit.link(id, { sprite: ids.get(sprite), light: ids.get(light) });
  return [...ids.values()];
}

/** Within a layer, later lines cover earlier ones. A step passes the next thing that overlaps, so that it shows. */
export function arrange(edit: Edit, ids: ReadonlySet<string>, how: Arrangement, assets: Assets): void {
  const isUp = how === "front" || how === "forward";
  const layers = groupBy(isUp ? edit.draft.rows : edit.draft.rows.toReversed(), ({ declaration: said }) =>
    said && said.kind !== "depthSort" && "layer" in said ? said.layer : null,
  );
  layers.delete(null);
  for (const rows of layers.values()) {
    const chosen = rows.filter(({ id }) => ids.has(id));
    const boxes = chosen.flatMap((row) => outlineOf(row.declaration, assets) ?? []);
    const isWholeWay = how === "front" || how === "back";
    const from = chosen.length === 0 ? rows.length : rows.indexOf(chosen.at(isWholeWay ? 0 : -1) as Row);
    const others = rows.slice(from).filter(({ id }) => !ids.has(id));
    const meets = ({ declaration }: Row): boolean => {
      const box = outlineOf(declaration, assets);
      return box === null || boxes.some((each) => overlaps(each, box));
    };
    let passed = (isWholeWay ? others.at(-1) : (others.find(meets) ?? others[0]))?.id;
    for (const { id } of chosen) {
      if (passed === undefined) break;
      edit.move(id, isUp ? "after" : "before", passed);
      passed = id;
    }
  }
}

export function makePlayer(edit: Edit, row: string): void {
  const sprite = edit.draft.idOf(row);
  if (sprite === undefined) return;
  edit.removeAll(({ kind }) => kind === "player");
  edit.attach(row, { kind: "player", sprite });
}

/** Puts the player's feet at a point. A scene that names no player gets the shipped one. Returns the sprite's row. */
export function startAt(edit: Edit, at: Point, assets: Assets): string {
  const { draft } = edit;
  const { player } = draft.scene;
  if (!player) {
    const [sprite, ...lines] = walkerAt(at) as [SceneDeclaration, ...SceneDeclaration[]];
    const row = edit.add(sprite);
    for (const said of lines)
      if (said.kind !== "look") edit.link(edit.add(said), { sprite: row });
      else if (!draft.scene.looks.includes(said.name)) edit.add(said);
    return row;
  }
  const feet = assets.boundOf(player);
  const by = {
    x: Math.round(at.x - feet.x - feet.w / 2) - player.x,
    y: Math.round(at.y - feet.y - feet.h / 2) - player.y,
  };
  const { id } = draft.rowAt(player.line);
  for (const [row, said] of shifted(draft, [id], by, assets)) edit.change(row, said);
  return id;
}

/** A scene with no darkness at all gets some, or its lights would still not show. */
export function turnLightingOn(edit: Edit): void {
  const { opacity, stepsASecond } = edit.draft.scene.shade;
  edit.set({ kind: "plain", plain: false });
  if (opacity === 0 && stepsASecond === 0) edit.set({ kind: "shadeOpacity", opacity: DUSK });
}
