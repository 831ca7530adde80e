// The lines that are about a sprite or a light, shown as its properties.
import type { JSX } from "preact";
import {
  type Declared,
  type SceneDeclaration,
  sceneLanguage,
} from "../../../../shared/scenes/files/scene-file.ts";
import type { Light } from "../../../../shared/scenes/scene.ts";
import type { Kind } from "../../../../shared/features/studio/scene/edit.ts";
import { makePlayer, turnLightingOn } from "../../../../shared/features/studio/scene/operations.ts";
import { TextField, Toggle } from "../ui/fields.tsx";
import type { Editing } from "./editing.ts";
import { LineForm, NameField } from "./line-form.tsx";
import type { Preview } from "./preview.ts";
import { RoleScript } from "./role-script.tsx";
import { RemovableRow, RowForm } from "./row-form.tsx";
import { namesOn } from "./stock.ts";

/** The lines about one thing. */
class Attached {
  readonly #editing: Editing;
  readonly #id: string;

  constructor(editing: Editing, id: string) {
    this.#editing = editing;
    this.#id = id;
  }

  all<K extends Kind>(kind: K): { id: string; said: Declared<K> }[] {
    return this.#editing.draft.value
      .attachedTo(this.#id)
      .flatMap(({ id, declaration }) =>
        declaration?.kind === kind ? { id, said: declaration as Declared<K> } : [],
      );
  }

  /** The one that counts. */
  one<K extends Kind>(kind: K): { id: string; said: Declared<K> } | undefined {
    return this.all(kind).at(-1);
  }

  add(said: SceneDeclaration): void {
    this.#editing.edit((edit) => void edit.attach(this.#id, said));
  }

  put(said: SceneDeclaration, isWanted = true): void {
    const known = this.one(said.kind);
    if (!isWanted) this.#editing.edit((edit) => this.all(said.kind).forEach(({ id }) => edit.remove(id)));
    else if (known) this.#editing.change([[known.id, said]]);
    else this.add(said);
  }
}

interface SpriteProps {
  editing: Editing;
  preview: Preview;
  id: string;
  said: Declared<"sprite" | "animatedSprite">;
}

export function SpriteDetails({ editing, preview, id, said }: SpriteProps): JSX.Element {
  const [draft, assets, lines] = [editing.draft.value, editing.assets.value, new Attached(editing, id)];
  const sprite = draft.idOf(id) ?? "";
  const animations =
    said.kind === "sprite" ? undefined : assets.get("animatedSprites", said.name)?.animations;
  const [bound, role, pages] = [
    lines.one("spriteBound"),
    lines.one("role")?.said.role ?? "",
    lines.all("dialog"),
  ];
  const { w, h } = assets.boxOf({ ...said, isAnimated: said.kind !== "sprite" });
  const feet = {
    x: Math.round(w / 5),
    y: h - Math.ceil(h / 4),
    w: w - 2 * Math.round(w / 5),
    h: Math.ceil(h / 4),
  };
  const assign = (name: string): void => lines.put({ kind: "role", sprite, role: name }, name !== "");
  return (
    <>
      {animations && (
        <NameField
          label="Animation"
          none="By itself"
          value={lines.one("animation")?.said.animation ?? ""}
          names={animations.map(({ name }) => name)}
          onChange={(animation) => lines.put({ kind: "animation", sprite, animation }, animation !== "")}
        />
      )}
      <Toggle
        label="Players start as this"
        value={draft.scene.player?.id === sprite}
        onChange={(isOn) =>
          isOn ? editing.edit((edit) => makePlayer(edit, id)) : lines.put({ kind: "player", sprite }, false)
        }
      />
      <Toggle
        label="Casts a shadow"
        value={lines.all("shadow").length > 0}
        onChange={(isOn) => lines.put({ kind: "shadow", sprite }, isOn)}
      />
      <Toggle
        label="Has a bound of its own"
        value={bound !== undefined}
        onChange={(isOn) => lines.put({ kind: "spriteBound", sprite, ...feet }, isOn)}
      />
      {bound && (
        <fieldset>
          <legend>Bound, from its corner</legend>
          <RowForm editing={editing} {...bound} />
        </fieldset>
      )}

      <h2>Dialog</h2>
      <TextField
        label="Speaker's name"
        value={lines.one("spriteTitle")?.said.text ?? ""}
        onChange={(text) => lines.put({ kind: "spriteTitle", sprite, text }, text.trim() !== "")}
      />
      {pages.map((page, i) => (
        <RemovableRow key={page.id} editing={editing} {...page} label={`Page ${i + 1}`} />
      ))}
      {lines.all("stat").map((stat) => (
        <RemovableRow key={stat.id} editing={editing} {...stat} />
      ))}
      <div class="pair">
        <button type="button" onClick={() => lines.add({ kind: "dialog", sprite, text: "Hello!" })}>
          Add a page
        </button>
        <button type="button" onClick={() => lines.add({ kind: "stat", sprite, stat: "level", value: 1 })}>
          Add a stat
        </button>
      </div>

      <h2>Role</h2>
      <NameField label="Role" none="None" value={role} names={namesOn("roles")} onChange={assign} />
      <RoleScript
        key={role}
        editing={editing}
        preview={preview}
        role={role}
        sprite={sprite}
        box={{ x: said.x, y: said.y, w, h }}
        animations={animations?.map(({ name }) => name)}
        assign={assign}
      />
    </>
  );
}

export function LightDetails({
  editing,
  id,
  kind,
}: {
  editing: Editing;
  id: string;
  kind: Light["kind"];
}): JSX.Element {
  const [draft, lines] = [editing.draft.value, new Attached(editing, id)];
  const light = draft.idOf(id) ?? "";
  const cone = lines.one("lightCone")?.said ?? {
    kind: "lightCone",
    light,
    direction: 90,
    cone: kind === "pointLight" ? 360 : 60,
  };
  const flicker = lines.one("lightFlicker")?.said ?? { kind: "lightFlicker", light, percent: 0 };
  const fieldsOf = (said: SceneDeclaration): ReturnType<typeof sceneLanguage.fieldsOf> =>
    sceneLanguage.fieldsOf(said.kind).filter(({ name }) => name !== "light");
  return (
    <>
      {!draft.scene.shade.isOn && (
        <button type="button" class="primary" onClick={() => editing.edit(turnLightingOn)}>
          Turn lighting on
        </button>
      )}
      <LineForm
        said={flicker}
        fields={fieldsOf(flicker)}
        label="Flicker"
        onChange={(said) => lines.put(said, said.percent > 0)}
      />
      {kind !== "globalLight" && (
        <>
          <LineForm said={cone} fields={fieldsOf(cone)} onChange={(said) => lines.put(said)} />
          <NameField
            label="Carried by"
            none="Nobody"
            value={lines.one("lightCarrier")?.said.sprite ?? ""}
            names={draft.scene.sprites.map((sprite) => sprite.id)}
            onChange={(sprite) => lines.put({ kind: "lightCarrier", light, sprite }, sprite !== "")}
          />
        </>
      )}
    </>
  );
}
