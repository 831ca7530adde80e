// The ways to start a scene: from nothing, from generated terrain, or from a Tiled map.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { islandScene } from "../../../../shared/scenes/terrain/island.ts";
import { emptyScene, filesOf } from "../../../../shared/features/studio/scene/starts.ts";
import type { StarterProps } from "../editors.ts";
import { ColourField, TextField } from "../ui/fields.tsx";
import { MapImport } from "./map-import.tsx";
import { SizeFields } from "./size-fields.tsx";

export function Starter({ name, create }: StarterProps): JSX.Element {
  const [size, setSize] = useState({ width: 480, height: 320 });
  const [ground, setGround] = useState({ r: 47, g: 138, b: 76 });
  const [seed, setSeed] = useState(() => String(Math.floor(Math.random() * 10_000)));
  return (
    <MapImport name={name} create={create}>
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
    </MapImport>
  );
}
