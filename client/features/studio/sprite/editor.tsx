import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import * as Y from "yjs";
import { blank, writePng } from "../../../../shared/scenes/png.ts";
import type { Files } from "../../../../shared/features/studio/codec.ts";
import { checkSize } from "../../../../shared/features/studio/pictures/steps.ts";
import { spriteCodec, STILL } from "../../../../shared/features/studio/sprite/codec.ts";
import { type Size, USUAL_SIDE } from "../../../../shared/features/studio/sprite/frames.ts";
import { addImported, type Imported } from "../../../../shared/features/studio/sprite/importing.ts";
import type { EditorProps, StarterProps } from "../editors.ts";
import { ToolButton } from "../ui/buttons.tsx";
import { useShortcuts } from "../ui/shortcuts.ts";
import { AnimationList } from "./animation-list.tsx";
import { type Command, frameCommands, stageCommands } from "./commands.ts";
import { ExportDialog, ImportDialog, SizeDialog, SizeFields } from "./dialogs.tsx";
import { Easel } from "./easel.ts";
import { FrameStrip } from "./frame-strip.tsx";
import { GuidePanel } from "./guide-panel.tsx";
import { ImportForm } from "./import-form.tsx";
import { Lens } from "./lens.ts";
import { PaintTools } from "./paint-tools.tsx";
import { Preview } from "./preview.tsx";
import { Stage } from "./stage.tsx";
import "./sprite.css";

const DIALOGS = { "Canvas size": SizeDialog, Import: ImportDialog, Export: ExportDialog };
type DialogName = keyof typeof DIALOGS;

const GESTURES = [
  { keys: "Shift+Drag", does: "A straight line, a square or a circle" },
  { keys: "Alt+Click", does: "Pick a colour" },
  { keys: "Right button", does: "Erase" },
  { keys: "Space+Drag", does: "Pan" },
];

export function Editor({ session }: EditorProps): JSX.Element {
  const [easel, lens] = useMemo(() => [new Easel(session), new Lens()] as const, [session]);
  const [dialog, setDialog] = useState<DialogName | null>(null);
  useLayoutEffect(() => easel.follow(), [easel]);
  const [onStage, onFrames] = [stageCommands(easel, lens), frameCommands(easel)];
  useShortcuts("Painting", [...easel.painter.shortcuts, ...GESTURES]);
  useShortcuts("Canvas", onStage);
  useShortcuts("Frames", onFrames);
  const OpenDialog = dialog && DIALOGS[dialog];
  return (
    <div class="editor sprite-editor">
      <aside class="sprite-paint" aria-label="Painting">
        <PaintTools painter={easel.painter} />
      </aside>
      <div class="sprite-middle">
        <div class="editor-bar sprite-bar">
          <Buttons commands={onStage} />
          <span class="grow" />
          {(Object.keys(DIALOGS) as DialogName[]).map((name) => (
            <button key={name} type="button" class="quiet" onClick={() => setDialog(name)}>
              {name}
            </button>
          ))}
        </div>
        <Stage easel={easel} lens={lens} />
        <div class="sprite-set">
          <FrameStrip easel={easel} />
          <Buttons commands={onFrames} />
        </div>
      </div>
      <aside class="editor-side" aria-label="Animation">
        <Preview easel={easel} />
        <AnimationList easel={easel} />
        <GuidePanel easel={easel} />
      </aside>
      {OpenDialog && <OpenDialog easel={easel} onClose={() => setDialog(null)} />}
    </div>
  );
}

function Buttons({ commands }: { commands: Command[] }): JSX.Element {
  return (
    <div class="row">
      {commands.map(
        ({ icon, does, run, ...rest }) =>
          icon && <ToolButton key={does} icon={icon} label={does} onClick={run} {...rest} />,
      )}
    </div>
  );
}

export function Starter({ create }: StarterProps): JSX.Element {
  const [size, setSize] = useState({ width: USUAL_SIDE, height: USUAL_SIDE });
  return (
    <ImportForm
      actions={(imported) => (
        <button type="button" class="primary" onClick={() => create(() => importedFiles(imported))}>
          Start with these
        </button>
      )}
    >
      <SizeFields size={size} onChange={setSize} />
      <button type="button" class="primary" onClick={() => create(() => clearFiles(size))}>
        Start with a clear canvas
      </button>
      <p class="soft">Or start from pictures or a model:</p>
    </ImportForm>
  );
}

function clearFiles({ width, height }: Size): Files {
  checkSize(width, height);
  return new Map([[STILL, writePng(blank(width, height))]]);
}

function importedFiles(imported: Imported): Files {
  const doc = new Y.Doc();
  addImported(doc, imported, true);
  return spriteCodec.write(doc, new Map());
}
