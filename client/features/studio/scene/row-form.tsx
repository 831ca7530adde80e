import trash from "pixelarticons/svg/trash.svg";
import type { JSX } from "preact";
import { type SceneDeclaration, sceneLanguage } from "../../../../shared/scenes/files/scene-file.ts";
import { mentionsOf } from "../../../../shared/features/studio/scene/draft.ts";

import { outlineOf } from "../../../../shared/features/studio/scene/geometry.ts";
import { useLoaded } from "../../../ui/hooks.ts";
import { gameInfos } from "../../../ui/host.ts";
import { ToolButton } from "../ui/buttons.tsx";
import type { Editing } from "./editing.ts";
import { KIND_NAMES } from "./kinds.ts";
import { LineForm } from "./line-form.tsx";
import { namesOn } from "./stock.ts";

/** The marks that Lanterns looks for. Another game can look for any name. */
const MARK_NAMES = ["start", "hearth", "swarm", "spirit"];

interface RowFormProps {
  editing: Editing;
  id: string;
  said: SceneDeclaration;
  label?: string;
}

/** The fields of one of the scene's lines, less those that name the thing that it is about. */
export function RowForm({ editing, id, said, label }: RowFormProps): JSX.Element {
  const games = useLoaded(gameInfos, null);
  const named = mentionsOf(said).map(({ field }) => field);
  const fields = sceneLanguage.fieldsOf(said.kind).filter(({ name }) => !named.includes(name));
  const choicesOf = (field: string): string[] | undefined => {
    if (field === "sound") return namesOn("sounds");
    if (field === "scene") return namesOn("scenes");
    if (field === "game") return games.value?.map((game) => game.id);
    if (field !== "name" || said.kind === "mark") return undefined;
    if (said.kind === "particles") return namesOn("particles");
    return namesOn(said.kind === "sprite" || said.kind === "tileSet" ? "sprites" : "animatedSprites");
  };
  return (
    <LineForm
      said={shown(said, editing)}
      fields={fields}
      choicesOf={choicesOf}
      suggestions={said.kind === "mark" ? MARK_NAMES : undefined}
      label={label}
      onChange={(next) => editing.change([[id, written(next, said, editing)]])}
    />
  );
}

/** One of several lines of a kind, which can be taken away. */
export function RemovableRow(props: RowFormProps): JSX.Element {
  const { editing, id, said, label } = props;
  return (
    <div class="removable">
      <RowForm {...props} />
      <ToolButton
        icon={trash}
        label={`Remove ${(label ?? KIND_NAMES[said.kind]).toLowerCase()}`}
        onClick={() => editing.edit((edit) => edit.remove(id))}
      />
    </div>
  );
}

/** The values that a line leaves out, which its form shows all the same. */
function implied(said: SceneDeclaration, { assets }: Editing): Record<string, number> {
  const outline = outlineOf(said, assets.value);
  if (said.kind === "sprite" && outline && said.w === undefined) return { w: outline.w, h: outline.h };
  if (said.kind === "particles" && outline && said.x === undefined) return { x: outline.x, y: outline.y };
  return said.kind === "tileLayer" && said.opacity === undefined ? { opacity: 255 } : {};
}

function shown(said: SceneDeclaration, editing: Editing): SceneDeclaration {
  return { ...said, ...implied(said, editing) };
}

/** They stay out of the line until one of them is changed. */
function written(next: SceneDeclaration, old: SceneDeclaration, editing: Editing): SceneDeclaration {
  const left = Object.entries(implied(old, editing));
  const values: Record<string, unknown> = { ...next };
  if (left.some(([field, value]) => values[field] !== value)) return next;
  return { ...next, ...Object.fromEntries(left.map(([field]) => [field, undefined])) };
}
