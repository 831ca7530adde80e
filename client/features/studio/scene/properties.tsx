// The selected things' properties.
import back from "pixelarticons/svg/arrow-bar-down.svg";
import front from "pixelarticons/svg/arrow-bar-up.svg";
import backward from "pixelarticons/svg/arrow-down.svg";
import forward from "pixelarticons/svg/arrow-up.svg";
import copy from "pixelarticons/svg/copy.svg";
import flipAcross from "pixelarticons/svg/flip-horizontal-2.svg";
import flipDown from "pixelarticons/svg/flip-vertical-2.svg";
import trash from "pixelarticons/svg/trash.svg";
import type { JSX } from "preact";
import type { Declared, SceneDeclaration } from "../../../../shared/scenes/files/scene-file.ts";
import { keyOf } from "../../../../shared/scenes/names.ts";
import type { Bound } from "../../../../shared/scenes/scene.ts";
import type { Row } from "../../../../shared/features/studio/scene/draft.ts";
import { ToolButton } from "../ui/buttons.tsx";
import { SelectField, Toggle } from "../ui/fields.tsx";
import { Panel } from "../ui/panel.tsx";
import { LightDetails, SpriteDetails } from "./attachments.tsx";
import type { Commands } from "./commands.ts";
import type { Editing } from "./editing.ts";
import { KIND_NAMES, labelOf } from "./kinds.ts";
import { LayerField } from "./line-form.tsx";
import type { Preview } from "./preview.ts";
import { RowForm } from "./row-form.tsx";

const SHAPES = [
  { value: "rectangle", label: "Rectangle" },
  { value: "ellipse", label: "Ellipse" },
];
const LIGHTS = (["pointLight", "directionalLight", "globalLight"] as const).map((value) => ({
  value,
  label: KIND_NAMES[value],
}));

interface PropertiesProps {
  editing: Editing;
  preview: Preview;
  commands: Commands;
}

export function Properties({ editing, preview, commands }: PropertiesProps): JSX.Element {
  const rows = editing.selected.value;
  const [only] = rows;
  if (!only) return <p class="empty">Click a thing in the scene, or drag a band around several.</p>;
  const lines = rows.flatMap((row) => row.declaration ?? []);
  const layers = new Set(lines.flatMap((said) => ("layer" in said ? said.layer : [])));
  const said = only.declaration;
  const title = rows.length > 1 ? `${rows.length} things` : labelOf(editing.draft.value, only);
  return (
    <Panel title={title}>
      <div class="scene-actions" role="toolbar" aria-label="Selection">
        {layers.size > 0 && (
          <>
            <ToolButton
              icon={front}
              label="Bring to front"
              keys="Home"
              onClick={() => commands.arrange("front")}
            />
            <ToolButton
              icon={forward}
              label="Bring forward"
              keys="PageUp"
              onClick={() => commands.arrange("forward")}
            />
            <ToolButton
              icon={backward}
              label="Send backward"
              keys="PageDown"
              onClick={() => commands.arrange("backward")}
            />
            <ToolButton
              icon={back}
              label="Send to back"
              keys="End"
              onClick={() => commands.arrange("back")}
            />
          </>
        )}
        {lines.some(({ kind }) => kind === "sprite") && (
          <>
            <ToolButton icon={flipAcross} label="Mirror" keys="X" onClick={() => commands.mirror("w")} />
            <ToolButton icon={flipDown} label="Turn over" keys="Y" onClick={() => commands.mirror("h")} />
          </>
        )}
        <ToolButton icon={copy} label="Duplicate" keys="Mod+D" onClick={() => commands.duplicate()} />
        <ToolButton icon={trash} label="Delete" keys="Delete" onClick={() => commands.remove()} />
      </div>
      {rows.length > 1 && layers.size > 0 && (
        <LayerField
          value={layers.size === 1 ? [...layers][0] : undefined}
          onChange={(layer) => commands.toLayer(layer)}
        />
      )}
      {rows.length === 1 && (
        <div key={only.id} class="stack tight">
          {said && <small class="soft">{KIND_NAMES[said.kind]}</small>}
          {said && said.kind !== "tileRow" && <RowForm editing={editing} id={only.id} said={said} />}
          {said && <Details editing={editing} preview={preview} row={only} said={said} />}
          <LineText editing={editing} row={only} />
        </div>
      )}
    </Panel>
  );
}

function Details(props: {
  editing: Editing;
  preview: Preview;
  row: Row;
  said: SceneDeclaration;
}): JSX.Element | null {
  const { editing, preview, row, said } = props;
  if (said.kind === "sprite" || said.kind === "animatedSprite")
    return <SpriteDetails editing={editing} preview={preview} id={row.id} said={said} />;
  if ("shape" in said) return <BoundDetails editing={editing} id={row.id} said={said} />;
  if (!("range" in said) || said.kind === "soundSource") return null;
  const become = (kind: string): void => editing.change([[row.id, { ...said, kind } as SceneDeclaration]]);
  return (
    <>
      <SelectField label="Kind" value={said.kind} choices={LIGHTS} onChange={become} />
      <LightDetails editing={editing} id={row.id} kind={said.kind} />
    </>
  );
}

function BoundDetails({
  editing,
  id,
  said,
}: {
  editing: Editing;
  id: string;
  said: Declared<Bound["kind"]>;
}): JSX.Element {
  const change = (more: object): void => editing.change([[id, { ...said, ...more }]]);
  const casts = (isOn: boolean): void =>
    editing.edit((edit) => {
      const name = (said.kind === "solid" && said.id) || "low";
      if (isOn) return edit.removeAll((each) => each.kind === "noShadow" && keyOf(each.id) === keyOf(name));
      edit.change(id, { ...said, id: name } as SceneDeclaration);
      if (!edit.draft.scene.shadowless.has(keyOf(name))) edit.add({ kind: "noShadow", id: name }, id);
    });
  return (
    <>
      <SelectField
        label="Shape"
        value={said.shape}
        choices={SHAPES}
        onChange={(shape) => change({ shape })}
      />
      {said.kind === "solid" && (
        <Toggle
          label={said.id ? `Walls called ${said.id} cast shadows` : "Casts a shadow"}
          value={!editing.draft.value.scene.shadowless.has(keyOf(said.id ?? ""))}
          onChange={casts}
        />
      )}
      {said.kind === "entrance" && (
        <Toggle
          label="Arrive at a point, not at the start"
          value={said.toX !== undefined}
          onChange={(isOn) => change(isOn ? { toX: 0, toY: 0 } : { toX: undefined, toY: undefined })}
        />
      )}
    </>
  );
}

/** The line as the file has it. It is the way to mend one that cannot be read, and to write a comment. */
export function LineText({ editing, row }: { editing: Editing; row: Row }): JSX.Element {
  return (
    <label class="field">
      <span>Line {editing.draft.value.lineOf(row.id)}</span>
      <input
        key={row.text}
        type="text"
        class="line-text"
        data-edits
        spellcheck={false}
        defaultValue={row.text}
        onChange={({ currentTarget }) => editing.edit((edit) => edit.retype(row.id, currentTarget.value))}
      />
    </label>
  );
}
