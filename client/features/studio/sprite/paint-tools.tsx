import type { JSX } from "preact";
import { PALETTE } from "../../../../shared/scenes/palette.ts";
import { ToolButton } from "../ui/buttons.tsx";
import { NumberField, Toggle } from "../ui/fields.tsx";
import { LARGEST_NIB, type Painter, TOOLS } from "./painter.ts";
import "./paint-tools.css";

/** The tools, their size and their colour. It wraps to the width that it is given. */
export function PaintTools({ painter }: { painter: Painter }): JSX.Element {
  const { tool, size, alpha, isSolid } = painter;
  return (
    <div class="paint-tools">
      <div class="paint-buttons" role="group" aria-label="Paint tools">
        {TOOLS.map(({ tool: each, ...button }) => (
          <ToolButton key={each} {...button} isOn={tool.value === each} onClick={() => (tool.value = each)} />
        ))}
      </div>
      <Colours painter={painter} />
      <NumberField
        label="Size"
        least={1}
        most={LARGEST_NIB}
        slider
        value={size.value}
        onChange={(to) => (size.value = Math.round(to))}
      />
      <NumberField
        label="Alpha"
        least={1}
        most={255}
        slider
        value={alpha.value}
        onChange={(to) => (alpha.value = Math.round(to))}
      />
      {(tool.value === "rectangle" || tool.value === "ellipse") && (
        <Toggle label="Solid" value={isSolid.value} onChange={(to) => (isSolid.value = to)} />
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
