import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { decodeSource } from "../../../../shared/scenes/files/decode-source.ts";
import { particleLanguage } from "../../../../shared/scenes/files/particle-file.ts";
import type { EditorProps, StarterProps } from "../editors.ts";
import { FileButton } from "../ui/buttons.tsx";
import { SelectField } from "../ui/fields.tsx";
import { Panel } from "../ui/panel.tsx";
import { LinesText, useLines } from "../ui/lines-text.tsx";
import { bytesOfFile, download, listing, openThing } from "../workspace.ts";
import { Forces, Keyframes, Regions } from "./lists.tsx";
import { type Preset, PRESET_NAMES, presetText } from "./presets.ts";
import { Births, Looks, Motion } from "./settings.tsx";
import { Stage } from "./stage.tsx";
import { System } from "./system.ts";
import "./particles.css";

async function particlesIn(file: File): Promise<Uint8Array> {
  const bytes = await bytesOfFile(file);
  if (particleLanguage.read(decodeSource(bytes)).lines.some(({ declaration }) => declaration)) return bytes;
  throw new Error(`${file.name} has no line of a particle system.`);
}

export function Editor({ session }: EditorProps): JSX.Element {
  const { lines, version } = useLines(session, particleLanguage);
  const system = useMemo(() => new System(session.doc), [version]);
  const { kind, name } = session.thing;
  const others = listing.value.things.filter((thing) => thing.kind === kind).map((thing) => thing.name);
  return (
    <div class="editor particle-editor">
      <Stage session={session} system={system} />
      <aside class="editor-side" aria-label="Settings">
        <div>
          <Births system={system} />
          <Motion system={system} />
          <Forces system={system} />
          <Regions system={system} />
        </div>
        <div>
          <Panel title="Presets">
            <div class="editor-bar">
              {PRESET_NAMES.map((preset) => (
                <button key={preset} type="button" onClick={() => lines.setText(presetText(preset))}>
                  {preset}
                </button>
              ))}
            </div>
          </Panel>
          <Looks system={system} />
          <Keyframes system={system} />
          <Panel title="File">
            <SelectField
              label="Open another"
              value={name}
              choices={others}
              onChange={(other) => openThing({ kind, name: other })}
            />
            <div class="editor-bar">
              <FileButton
                label="Load a file"
                accept=".txt"
                onFiles={async ([file]) => lines.setText(decodeSource(await particlesIn(file as File)))}
              />
              <button type="button" onClick={() => download(`${name}.txt`, lines.bytes())}>
                Download
              </button>
            </div>
            <LinesText lines={lines} />
          </Panel>
        </div>
      </aside>
    </div>
  );
}

export function Starter({ create }: StarterProps): JSX.Element {
  const [preset, setPreset] = useState<Preset>("Fire");
  return (
    <>
      <div class="editor-bar" role="group" aria-label="Preset">
        {PRESET_NAMES.map((each) => (
          <button key={each} type="button" aria-pressed={each === preset} onClick={() => setPreset(each)}>
            {each}
          </button>
        ))}
      </div>
      <button
        type="button"
        class="primary"
        onClick={() => create(() => new Map([["lines.txt", new TextEncoder().encode(presetText(preset))]]))}
      >
        Start from this preset
      </button>
      <FileButton
        label="Start from a file"
        accept=".txt"
        onFiles={([file]) => create(async () => new Map([["lines.txt", await particlesIn(file as File)]]))}
      />
    </>
  );
}
