// The settings of which a system can have many.
import type { ComponentChildren, JSX } from "preact";
import * as icons from "../icons.ts";
import { ToolButton } from "../ui/buttons.tsx";
import { ColourField } from "../ui/fields.tsx";
import { Panel } from "../ui/panel.tsx";
import { Amount } from "./settings.tsx";
import type { Setting, System } from "./system.ts";

const PUSH = { slider: [-0.1, 0.1], step: 0.001 } as const;

interface ListProps<Kind> {
  system: System;
  word: string;
  /** What the button adds. */
  fresh: Setting<Kind>;
  about: ComponentChildren;
  children: (setting: Setting<Kind> & { id: string }) => ComponentChildren;
}

function List<Kind extends "force" | "region" | "keyframe">({
  system,
  word,
  fresh,
  about,
  children,
}: ListProps<Kind>): JSX.Element {
  const lower = word.toLowerCase();
  return (
    <Panel
      title={`${word}s`}
      actions={<ToolButton icon={icons.add} label={`Add a ${lower}`} onClick={() => system.add(fresh)} />}
    >
      {about}
      {system.all<Kind>(fresh.kind).map((setting, i) => (
        <div key={setting.id} class="studio-item" role="group" aria-label={`${word} ${i + 1}`}>
          <div class="row">
            <strong class="grow">
              {word} {i + 1}
            </strong>
            <ToolButton
              icon={icons.trash}
              label={`Remove ${lower} ${i + 1}`}
              onClick={() => system.lines.remove(setting.id)}
            />
          </div>
          {children(setting)}
        </div>
      ))}
    </Panel>
  );
}

export function Forces({ system }: { system: System }): JSX.Element {
  return (
    <List<"force">
      system={system}
      word="Force"
      fresh={{ kind: "force", x: 0, y: 0.02 }}
      about={<small class="soft">Such as gravity or wind.</small>}
    >
      {(force) => (
        <>
          <Amount system={system} of={force} field="x" label="Across" {...PUSH} />
          <Amount system={system} of={force} field="y" label="Down" {...PUSH} />
        </>
      )}
    </List>
  );
}

export function Regions({ system }: { system: System }): JSX.Element {
  const { x, y } = system.plan.source;
  return (
    <List<"region">
      system={system}
      word="Region"
      fresh={{ kind: "region", x: x - 24, y: y - 44, w: 48, h: 20, pushX: 0.04, pushY: 0 }}
      about={<small class="soft">A force inside a box. Drag it on the canvas.</small>}
    >
      {(region) => (
        <>
          <div class="pair">
            {["x", "y", "w", "h"].map((field) => (
              <Amount key={field} system={system} of={region} field={field} label={field.toUpperCase()} />
            ))}
          </div>
          <Amount system={system} of={region} field="pushX" label="Across" {...PUSH} />
          <Amount system={system} of={region} field="pushY" label="Down" {...PUSH} />
        </>
      )}
    </List>
  );
}

export function Keyframes({ system }: { system: System }): JSX.Element {
  const { colourTo, transparency, size, keyframes } = system.plan;
  const looks = [{ at: 0, colour: colourTo, transparency, size }, ...keyframes];
  const stops = looks.map(
    (look) => `rgb(${look.colour.join(" ")} / ${1 - look.transparency / 255}) ${look.at * 100}%`,
  );
  // A new one fades out at the end, or where there is one there, halves the last stretch.
  const [last, before = last] = looks.toReversed() as [(typeof looks)[0], (typeof looks)[0]?];
  const [r, g, b] = last.colour;
  const place =
    last.at < 1
      ? { percent: 100, transparency: 255 }
      : { percent: Math.round((before.at + 1) * 50), transparency: before.transparency };
  const ribbon = (
    <div
      class="life-ribbon"
      role="img"
      aria-label="Its colour from birth to death"
      style={{ "--life": `linear-gradient(to right, ${[stops[0], ...stops].join(",")})` }}
    />
  );
  return (
    <List<"keyframe">
      system={system}
      word="Keyframe"
      fresh={{ kind: "keyframe", r, g, b, size: last.size, ...place }}
      about={ribbon}
    >
      {(frame) => (
        <>
          <Amount system={system} of={frame} field="percent" label="At % of life" slider={[0, 100]} />
          <ColourField
            label="Colour"
            value={{ r: frame.r, g: frame.g, b: frame.b }}
            onChange={(colour) => system.lines.update(frame.id, colour)}
          />
          <Amount system={system} of={frame} field="transparency" label="Transparency" slider={[0, 255]} />
          <Amount system={system} of={frame} field="size" label="Size" slider={[0, 32]} />
        </>
      )}
    </List>
  );
}
