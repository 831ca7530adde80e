import type { JSX } from "preact";
import { PALETTE } from "../../../shared/scenes/palette.ts";
import type { Tool } from "../../../shared/studio/pictures/tools.ts";
import { GlyphButton } from "./glyph.tsx";
import { LARGEST_NIB, type Painter, TOOL_KEYS } from "./painter.ts";
import "./paint-tools.css";

/** The tools, their size and their colour. It wraps to the width that it is given. */
export function PaintTools({ painter }: { painter: Painter }): JSX.Element {
  const { tool, size, alpha, isSolid } = painter;
  return (
    <div class="paint-tools">
      <div class="paint-buttons" role="group" aria-label="Paint tools">
        {(Object.keys(TOOL_KEYS) as Tool[]).map((each) => (
          <GlyphButton
            key={each}
            glyph={each}
            label={each.charAt(0).toUpperCase() + each.slice(1)}
            shortcut={TOOL_KEYS[each]}
            isPressed={tool.value === each}
            onClick={() => (tool.value = each)}
          />
        ))}
      </div>
      <Colours painter={painter} />
      <Slider label="Size" most={LARGEST_NIB} value={size.value} onChange={(to) => (size.value = to)} />
      <Slider label="Alpha" most={255} value={alpha.value} onChange={(to) => (alpha.value = to)} />
      {(tool.value === "rectangle" || tool.value === "ellipse") && (
        <label class="switch">
          <input type="checkbox" checked={isSolid.value} onChange={() => (isSolid.value = !isSolid.value)} />
          Solid
        </label>
      )}
    </div>
  );
}

function Colours({ painter: { colour, tool } }: { painter: Painter }): JSX.Element {
  const choose = (hex: string): void => {
    colour.value = hex;
    if (tool.value === "eraser" || tool.value === "picker") tool.value = "pencil";
  };
  return (
    <>
      <div class="paint-palette" role="group" aria-label="Palette">
        {Object.entries(PALETTE).map(([name, hex]) => (
          <button
            key={name}
            type="button"
            style={{ background: hex }}
            aria-label={name}
            title={name}
            aria-pressed={colour.value === hex}
            onClick={() => choose(hex)}
          />
        ))}
      </div>
      <label class="paint-colour">
        <input type="color" value={colour.value} onInput={(event) => choose(event.currentTarget.value)} />
        Any colour
        <span class="soft">{colour.value}</span>
      </label>
    </>
  );
}

interface SliderProps {
  label: string;
  most: number;
  value: number;
  onChange: (value: number) => void;
}

export function Slider({ label, most, value, onChange }: SliderProps): JSX.Element {
  return (
    <label class="paint-slider">
      {label}
      <input
        type="range"
        aria-label={label}
        min={1}
        max={most}
        value={value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <span aria-hidden="true">{value}</span>
    </label>
  );
}
