// Choosing what to paint tiles with, and on which layer.
import eraser from "pixelarticons/svg/eraser.svg";
import pencil from "pixelarticons/svg/pencil.svg";
import rectangle from "pixelarticons/svg/square.svg";
import type { JSX, TargetedMouseEvent } from "preact";
import { clamp } from "../../../../shared/scenes/shapes.ts";
import { tilesOn } from "../../../../shared/features/studio/scene/tile-tools.ts";
import * as icons from "../icons.ts";
import fill from "../sprite/icons/fill.svg";
import { ToolButton } from "../ui/buttons.tsx";
import { NumberField, SelectField } from "../ui/fields.tsx";
import { useShortcuts } from "../ui/shortcuts.ts";
import type { Editing } from "./editing.ts";
import { NameField } from "./line-form.tsx";
import { namesOn } from "./stock.ts";

const TOOLS = [
  { tool: "pencil", label: "Tile brush", keys: "B", icon: pencil },
  { tool: "rectangle", label: "Rectangle of tiles", keys: "R", icon: rectangle },
  { tool: "fill", label: "Fill with tiles", keys: "F", icon: fill },
  { tool: "eraser", label: "Erase tiles", keys: "E", icon: eraser },
] as const;

export function TileShelf({ editing }: { editing: Editing }): JSX.Element {
  const { tiler } = editing;
  const [draft, sheet, { row }] = [editing.draft.value, tiler.sheet.value, tiler.layer.value];
  useShortcuts(
    "Tiles",
    TOOLS.map(({ tool, label, keys }) => ({ keys, does: label, run: () => (tiler.tool.value = tool) })),
  );
  const choose = (name: string, tileW: number, tileH: number): void => {
    tiler.chosenSheet.value = { name, tileW: Math.round(tileW), tileH: Math.round(tileH) };
    tiler.tile.value = 0;
  };
  const layers = draft.scene.tileLayers.map(({ id, line }) => ({ value: draft.rowAt(line).id, label: id }));
  return (
    <section class="tile-shelf stack tight" aria-label="Tiles">
      <div class="row" role="group" aria-label="Tile tools">
        {TOOLS.map(({ tool, ...button }) => (
          <ToolButton
            key={tool}
            {...button}
            isOn={tiler.tool.value === tool}
            onClick={() => (tiler.tool.value = tool)}
          />
        ))}
      </div>
      {row !== undefined && (
        <div class="removable">
          <SelectField
            label="Paint on"
            value={row}
            choices={layers}
            onChange={(chosen) => (tiler.chosenLayer.value = chosen)}
          />
          <ToolButton icon={icons.add} label="Add a tile layer" onClick={() => tiler.addLayer()} />
        </div>
      )}
      <NameField
        label="Sheet"
        value={sheet.name}
        names={[...new Set([...draft.scene.tileSets.map(({ name }) => name), ...namesOn("sprites")])]}
        onChange={(name) => choose(name, sheet.tileW, sheet.tileH)}
      />
      {sheet.first === undefined && (
        <NumberField
          label="Tile size"
          value={sheet.tileW}
          least={2}
          most={512}
          onChange={(side) => choose(sheet.name, side, side)}
        />
      )}
      <TileChoice editing={editing} />
    </section>
  );
}

/** The sheet, on which a click or the arrow keys choose a tile. */
function TileChoice({ editing: { tiler, assets } }: { editing: Editing }): JSX.Element {
  const [sheet, tile] = [tiler.sheet.value, tiler.tile.value];
  const picture = assets.value.get("sprites", sheet.name);
  const { columns, count } = tilesOn(sheet, assets.value);
  if (!picture || count === 0) return <p class="empty">That sheet has no tile of this size.</p>;
  const choose = (place: number): void => {
    tiler.tile.value = clamp(place, 0, count - 1);
    if (tiler.tool.value === "eraser") tiler.tool.value = "pencil";
  };
  const point = ({ currentTarget, clientX, clientY }: TargetedMouseEvent<HTMLElement>): void => {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const scale = picture.width / width;
    const column = Math.min(columns - 1, Math.floor(((clientX - left) * scale) / sheet.tileW));
    choose(Math.floor(((clientY - top) * scale) / sheet.tileH) * columns + column);
  };
  const step = (event: KeyboardEvent): void => {
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    choose(tile + by);
  };
  const style = {
    "--columns": picture.width / sheet.tileW,
    "--rows": picture.height / sheet.tileH,
    "--column": tile % columns,
    "--row": Math.floor(tile / columns),
  };
  return (
    <div class="tile-choice">
      <div
        role="slider"
        tabIndex={0}
        aria-label="Tile"
        aria-valuemin={1}
        aria-valuemax={count}
        aria-valuenow={tile + 1}
        style={style}
        onClick={point}
        onKeyDown={step}
      >
        <img src={picture.url} alt="" draggable={false} />
      </div>
    </div>
  );
}
