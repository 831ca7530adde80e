// The ways to start a scene: from nothing, from generated terrain, or from a Tiled map.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { islandScene } from "../../../../shared/scenes/terrain/island.ts";
import { emptyScene, filesOf, importDropped } from "../../../../shared/features/studio/scene/starts.ts";
import { notify } from "../../../ui/notice.tsx";
import type { StarterProps } from "../editors.ts";
import { FileButton } from "../ui/buttons.tsx";
import { ColourField, TextField } from "../ui/fields.tsx";
import { addFiles, bytesOfFile } from "../workspace.ts";
import { SizeFields } from "./size-fields.tsx";

export function Starter({ name, create }: StarterProps): JSX.Element {
  const [size, setSize] = useState({ width: 480, height: 320 });
  const [ground, setGround] = useState({ r: 47, g: 138, b: 76 });
  const [seed, setSeed] = useState(() => String(Math.floor(Math.random() * 10_000)));
  const fromTiled = (files: File[]): void =>
    create(async () => {
      const given = files.map((file) => ({
        path: file.webkitRelativePath || file.name,
        read: () => bytesOfFile(file),
      }));
      const { text, sprites, warnings } = await importDropped(given, name);
      await addFiles(new Map([...sprites].map(([sprite, png]) => [`Sprites/${sprite}.png`, png])));
      if (warnings.length > 0)
        notify(
          warnings
            .slice(0, 3)
            .map((warning) => `The map, ${warning}`)
            .join(" ") + (warnings.length > 3 ? ` And ${warnings.length - 3} more.` : ""),
        );
      return filesOf(text);
    });
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    fromTiled([...(event.dataTransfer?.files ?? [])]);
  };
  return (
    <div class="scene-starter stack" onDragOver={(event) => event.preventDefault()} onDrop={drop}>
      <SizeFields size={size} onChange={(side, pixels) => setSize({ ...size, [side]: pixels })} />
      <ColourField label="Ground" value={ground} onChange={setGround} />
      <button
        type="button"
        class="primary"
        onClick={() => create(() => emptyScene(size.width, size.height, ground))}
      >
        Start from nothing
      </button>
      <hr />
      <TextField label="Seed" value={seed} onChange={setSeed} />
      <button type="button" onClick={() => create(() => filesOf(islandScene(seed)))}>
        Generate an island
      </button>
      <hr />
      <div class="empty stack tight">
        <p>Drop a Tiled map here, with its tilesets and their pictures.</p>
        <div class="pair">
          <FileButton label="Choose files" multiple onFiles={fromTiled} />
          <FileButton label="Choose a folder" folder onFiles={fromTiled} />
        </div>
      </div>
    </div>
  );
}
