// The scene as a whole: its size, its light, its players and its sound.
import type { JSX } from "preact";
import { type SceneDeclaration } from "../../../../shared/scenes/files/scene-file.ts";
import { dayMsOf } from "../../../../shared/features/studio/scene/daytime.ts";
import type { Kind } from "../../../../shared/features/studio/scene/edit.ts";
import { turnLightingOn } from "../../../../shared/features/studio/scene/operations.ts";
import { ColourField, NumberField, TextField, Toggle } from "../ui/fields.tsx";
import { Panel } from "../ui/panel.tsx";
import type { Editing } from "./editing.ts";
import { KIND_NAMES } from "./kinds.ts";
import { LAYER_NAMES } from "./line-form.tsx";
import { RemovableRow } from "./row-form.tsx";
import { SizeFields } from "./size-fields.tsx";

/** In steps of darkness a second. */
const USUAL_PACE = 1;

export function Settings({ editing }: { editing: Editing }): JSX.Element {
  const { scene, rows } = editing.draft.value;
  const { shade } = scene;
  const [r, g, b] = shade.colour;
  const set = (said: SceneDeclaration): void => editing.edit((edit) => edit.set(said));
  const add = (said: SceneDeclaration): void => editing.edit((edit) => void edit.addSetting(said));
  const remove = (isUnwanted: (said: SceneDeclaration) => boolean): void =>
    editing.edit((edit) => edit.removeAll(isUnwanted));
  const darkness = (kind: "shadeOpacity" | "leastShade" | "mostShade", value: number): JSX.Element => (
    <NumberField
      label={KIND_NAMES[kind]}
      value={value}
      least={0}
      most={255}
      slider
      onChange={(opacity) => set({ kind, opacity })}
    />
  );
  const listOf = (kind: Kind, label?: (i: number) => string): JSX.Element[] =>
    rows
      .flatMap(({ id, declaration: said }) => (said?.kind === kind ? { id, said } : []))
      .map((row, i) => <RemovableRow key={row.id} editing={editing} {...row} label={label?.(i)} />);
  const sort = (layer: number, isOn: boolean): void =>
    isOn
      ? add({ kind: "depthSort", layer })
      : remove((said) => said.kind === "depthSort" && said.layer === layer);

  return (
    <>
      <Panel title="Scene">
        <TextField
          label="Title"
          value={scene.title ?? ""}
          onChange={(text) =>
            text.trim() === "" ? remove(({ kind }) => kind === "title") : set({ kind: "title", text })
          }
        />
        <SizeFields
          size={scene}
          onChange={(kind, pixels) =>
            set(kind === "width" ? { kind, width: pixels } : { kind, height: pixels })
          }
        />
        <NumberField
          label="Pixels that a player sees"
          value={scene.view}
          least={32}
          most={8192}
          onChange={(pixels) => set({ kind: "view", pixels })}
        />
        <fieldset>
          <legend>Lower sprites cover higher ones in layer</legend>
          {LAYER_NAMES.map((label, layer) => (
            <Toggle
              key={layer}
              label={label}
              value={scene.depthSorted.has(layer)}
              onChange={(isOn) => sort(layer, isOn)}
            />
          ))}
        </fieldset>
      </Panel>
      <Panel title="Light">
        <Toggle
          label="Lighting"
          value={shade.isOn}
          onChange={(isOn) => (isOn ? editing.edit(turnLightingOn) : set({ kind: "plain", plain: true }))}
        />
        {shade.isOn && (
          <>
            {darkness("shadeOpacity", shade.opacity)}
            <ColourField
              label={KIND_NAMES.shadeColour}
              value={{ r, g, b }}
              onChange={(to) => set({ kind: "shadeColour", r: to.r, g: to.g, b: to.b })}
            />
            <Toggle
              label="Day and night"
              value={shade.stepsASecond !== 0}
              onChange={(isOn) => set({ kind: "shadePace", steps: isOn ? USUAL_PACE : 0 })}
            />
          </>
        )}
        {shade.isOn && shade.stepsASecond !== 0 && (
          <>
            <NumberField
              label="Steps a second"
              value={shade.stepsASecond}
              step={0.1}
              onChange={(steps) => set({ kind: "shadePace", steps })}
            />
            {darkness("leastShade", shade.least)}
            {darkness("mostShade", shade.most)}
            <small class="soft">A day lasts {Number((dayMsOf(shade) / 60_000).toFixed(1))} minutes.</small>
          </>
        )}
      </Panel>
      <Panel title="Sound">
        {listOf("backgroundSound")}
        <button type="button" onClick={() => add({ kind: "backgroundSound", sound: "wind", volume: 30 })}>
          Add a background sound
        </button>
      </Panel>
      <Panel title="Players' looks">
        {listOf("look", (i) => `Look ${i + 2}`)}
        <button type="button" onClick={() => add({ kind: "look", name: "walker-b" })}>
          Add a look
        </button>
      </Panel>
    </>
  );
}
