import { effect, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { EditorProps } from "../editors.ts";
import { Background } from "./background.tsx";
import { PreviewBar, ToolBar } from "./bars.tsx";
import { Commands } from "./commands.ts";
import { Editing, isPainting, SELECT } from "./editing.ts";
import { LayerField } from "./line-form.tsx";
import { ObjectList } from "./object-list.tsx";
import { RoleKeeper } from "./open-roles.tsx";
import { Palette } from "./palette.tsx";
import { showDrag, showSelection } from "./presence.ts";
import { Preview } from "./preview.ts";
import { RemarkList, remarksOn } from "./remark-list.tsx";
import { Properties } from "./properties.tsx";
import { Settings } from "./settings.tsx";
import { StageView } from "./stage-view.tsx";
import { TileShelf } from "./tile-shelf.tsx";
import "./scene.css";

export { Starter } from "./starter.tsx";

interface Parts {
  editing: Editing;
  preview: Preview;
  commands: Commands;
}

export function Editor({ session }: EditorProps): JSX.Element {
  const parts = useMemo((): Parts => {
    const editing = new Editing(session);
    const preview = new Preview(editing);
    return { editing, preview, commands: new Commands(editing, preview) };
  }, [session]);
  useEffect(() => {
    const stops = [
      parts.editing.start(),
      effect(() => showDrag(session, parts.preview.drag.value)),
      effect(() => showSelection(session, parts.editing.selection.value)),
    ];
    return () => stops.forEach((stop) => stop());
  }, [parts]);
  return (
    <div class="scene-editor">
      <div class="scene-middle">
        <ToolBar {...parts} />
        <StageView {...parts} />
        <PreviewBar {...parts} />
      </div>
      <div class="scene-sides">
        <Shelves {...parts} />
        <Inspector {...parts} />
      </div>
    </div>
  );
}

function Tabs<Name extends string>(props: {
  names: readonly Name[];
  open: Name;
  counts?: Partial<Record<Name, number>>;
  onOpen: (name: Name) => void;
}): JSX.Element {
  return (
    <div class="scene-tabs">
      {props.names.map((name) => (
        <button
          key={name}
          type="button"
          class="quiet"
          aria-current={name === props.open}
          onClick={() => props.onOpen(name)}
        >
          {name} {props.counts?.[name] ? <b>{props.counts[name]}</b> : null}
        </button>
      ))}
    </div>
  );
}

function Shelves({ editing, commands }: Parts): JSX.Element {
  const tab = useSignal<"Palette" | "Objects">("Palette");
  const kind = useComputed(() => editing.tool.value.kind).value;
  const shown = kind === "paint" ? "Paint" : kind === "tiles" ? "Tiles" : tab.value;
  const open = (name: typeof shown): void => {
    if (name === "Paint" || name === "Tiles")
      editing.tool.value = { kind: name === "Paint" ? "paint" : "tiles" };
    else {
      tab.value = name;
      if (isPainting(editing.tool.value)) editing.tool.value = SELECT;
    }
  };
  return (
    <aside class="scene-shelves" aria-label="Things">
      <Tabs names={["Palette", "Objects", "Tiles", "Paint"]} open={shown} onOpen={open} />
      {shown === "Paint" ? (
        <Background editing={editing} />
      ) : shown === "Tiles" ? (
        <TileShelf editing={editing} />
      ) : tab.value === "Objects" ? (
        <ObjectList editing={editing} commands={commands} />
      ) : (
        <>
          <Palette editing={editing} />
          <footer>
            <LayerField
              label="New sprites go in layer"
              value={editing.layer.value}
              onChange={(layer) => (editing.layer.value = layer)}
            />
          </footer>
        </>
      )}
    </aside>
  );
}

function Inspector(parts: Parts): JSX.Element {
  const { editing } = parts;
  const tab = useSignal<"Selected" | "Settings" | "Problems">("Settings");
  const remarks = useComputed(() => remarksOn(editing)).value;
  useSignalEffect(() => {
    if (editing.selection.value.size > 0) tab.value = "Selected";
  });
  return (
    <aside class="scene-inspector" aria-label="Properties">
      <Tabs
        names={["Selected", "Settings", "Problems"]}
        open={tab.value}
        counts={{ Problems: remarks.length }}
        onOpen={(name) => (tab.value = name)}
      />
      <div class="scene-panels">
        {tab.value === "Selected" && <Properties {...parts} />}
        {tab.value === "Settings" && <Settings editing={editing} />}
        {tab.value === "Problems" && <RemarkList {...parts} remarks={remarks} />}{" "}
      </div>
      <RoleKeeper roles={parts.preview.roles} />
    </aside>
  );
}
