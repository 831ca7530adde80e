// The rows of buttons above and below the stage.
import fit from "pixelarticons/svg/aspect-ratio.svg";
import brush from "pixelarticons/svg/brush.svg";
import select from "pixelarticons/svg/cursor-minimal.svg";
import start from "pixelarticons/svg/flag.svg";
import tiles from "pixelarticons/svg/grid-3x3.svg";
import hand from "pixelarticons/svg/hand.svg";
import pause from "pixelarticons/svg/pause.svg";
import play from "pixelarticons/svg/play.svg";
import rewind from "pixelarticons/svg/reload.svg";
import zoomIn from "pixelarticons/svg/zoom-in.svg";
import zoomOut from "pixelarticons/svg/zoom-out.svg";
import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import { clamp } from "../../../../shared/scenes/shapes.ts";
import { dayMsOf, hourAt, msAtHour } from "../../../../shared/features/studio/scene/daytime.ts";
import { useTask, useTicks } from "../../../ui/hooks.ts";
import { notifyFailure } from "../../../ui/notice.tsx";
import { ToolButton } from "../ui/buttons.tsx";
import { WalkUrl } from "../walk-url.ts";
import type { Commands } from "./commands.ts";
import type { Editing, Sight } from "./editing.ts";
import type { Preview } from "./preview.ts";
import { track } from "./track.ts";

export const TOOLS = [
  { kind: "select", icon: select, label: "Select", keys: "S" },
  { kind: "pan", icon: hand, label: "Pan", keys: "H" },
  { kind: "paint", icon: brush, label: "Paint the background", keys: "M" },
  { kind: "tiles", icon: tiles, label: "Paint tiles", keys: "J" },
  { kind: "start", icon: start, label: "Set the players' start", keys: "T" },
] as const;

const SIGHTS: [Sight, string][] = [
  ["bounds", "Bounds"],
  ["markers", "Markers"],
  ["lighting", "Light"],
  ["grid", "Grid"],
];
const LAYERS = [0, 1, 2] as const;
const RATES = [1, 5, 15, 30, 60, 120, 240];

interface BarProps {
  editing: Editing;
  preview: Preview;
  commands: Commands;
}

function SightSwitch({
  editing,
  sight,
  label,
  children,
}: {
  editing: Editing;
  sight: Sight;
  label: string;
  children: string | number;
}): JSX.Element {
  const isShown = !editing.hidden.value.has(sight);
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      aria-pressed={isShown}
      onClick={() => editing.show(sight, !isShown)}
    >
      {children}
    </button>
  );
}

export function ToolBar({ editing }: BarProps): JSX.Element {
  const { tool, snaps, gridStep } = editing;
  const setStep = (input: HTMLInputElement): void => {
    gridStep.value = clamp(Math.round(input.valueAsNumber) || gridStep.value, 1, 512);
    input.value = String(gridStep.value);
  };
  return (
    <div class="scene-bar" role="toolbar" aria-label="Tools">
      <div class="row">
        {TOOLS.map(({ kind, ...button }) => (
          <ToolButton
            key={kind}
            {...button}
            isOn={tool.value.kind === kind}
            onClick={() => (tool.value = { kind })}
          />
        ))}
      </div>
      <div class="chips">
        {SIGHTS.map(([sight, label]) => (
          <SightSwitch key={sight} editing={editing} sight={sight} label={`Show ${label.toLowerCase()}`}>
            {label}
          </SightSwitch>
        ))}
      </div>
      <div class="chips">
        <span>Layers</span>
        {LAYERS.map((layer) => (
          <SightSwitch key={layer} editing={editing} sight={layer} label={`Show layer ${layer}`}>
            {layer}
          </SightSwitch>
        ))}
      </div>
      <div class="chips">
        <button
          type="button"
          aria-pressed={snaps.value}
          title="Snap to the grid"
          onClick={() => (snaps.value = !snaps.value)}
        >
          Snap
        </button>
        <input
          type="number"
          aria-label="Grid size"
          title="Grid size"
          min={1}
          max={512}
          defaultValue={gridStep.peek()}
          onChange={(event) => setStep(event.currentTarget)}
        />
      </div>
    </div>
  );
}

export function PreviewBar({ editing, preview, commands }: BarProps): JSX.Element {
  const { clock } = preview;
  const { session } = editing;
  const task = useTask();
  const isRunning = clock.isRunning.value;
  const walkUrl = useContext(WalkUrl)?.(session.thing.name);
  const walk = async (url: string): Promise<void> => {
    await Promise.all([session, ...preview.roles.unsaved].map((each) => each.save()));
    location.assign(url);
  };
  return (
    <div class="scene-bar" role="toolbar" aria-label="Preview">
      <div class="row">
        <ToolButton
          icon={isRunning ? pause : play}
          label={isRunning ? "Pause" : "Play"}
          keys="K"
          onClick={() => (clock.isRunning.value = !isRunning)}
        />
        <ToolButton icon={rewind} label="Back to the beginning" onClick={() => preview.seek(0)} />
        <select
          aria-label="Updates a second"
          title="Updates a second"
          value={clock.rate.value}
          onChange={(event) => (clock.rate.value = Number(event.currentTarget.value))}
        >
          {RATES.map((rate) => (
            <option key={rate} value={rate}>
              {rate}/s
            </option>
          ))}
        </select>
        <div class="chips">
          <SightSwitch editing={editing} sight="sound" label="Play sound">
            Sound
          </SightSwitch>
        </div>
      </div>
      <div class="grow">
        {dayMsOf(editing.draft.value.scene.shade) > 0 && <TimeOfDay editing={editing} preview={preview} />}
      </div>
      <div class="row">
        <ToolButton icon={zoomOut} label="Zoom out" keys="-" onClick={() => commands.zoom(-1)} />
        <ToolButton icon={fit} label="Show the whole scene" keys="0" onClick={() => preview.fit()} />
        <ToolButton icon={zoomIn} label="Zoom in" keys="+" onClick={() => commands.zoom(1)} />
      </div>
      {walkUrl && (
        <button
          type="button"
          class="primary"
          aria-busy={task.isBusy}
          onClick={() => task.run(() => walk(walkUrl).catch(notifyFailure))}
        >
          Walk here
        </button>
      )}
    </div>
  );
}

function TimeOfDay({ editing, preview }: Omit<BarProps, "commands">): JSX.Element {
  useTicks(500);
  track(preview.clock.seeks);
  const { shade } = editing.draft.value.scene;
  const minutes = Math.round(hourAt(shade, preview.clock.ms) * 60) % 1440;
  const time = [Math.floor(minutes / 60), minutes % 60]
    .map((part) => String(part).padStart(2, "0"))
    .join(":");
  return (
    <label class="time-of-day">
      <input
        type="range"
        aria-label="Time of day"
        aria-valuetext={time}
        min={0}
        max={1430}
        step={10}
        value={minutes}
        onInput={(event) => preview.seek(msAtHour(shade, event.currentTarget.valueAsNumber / 60))}
      />
      <span>{time}</span>
    </label>
  );
}
