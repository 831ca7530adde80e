// The settings of which a system has one each.
import type { JSX } from "preact";
import { particleLanguage, type ParticleSetting } from "../../../../shared/scenes/files/particle-file.ts";
import type { Rgb } from "../../../../shared/scenes/scene.ts";
import { ColourField, NumberField, SelectField, Toggle } from "../ui/fields.tsx";
import { Panel } from "../ui/panel.tsx";
import type { System } from "./system.ts";

interface AmountProps {
  system: System;
  /** As it is now. */
  of: ParticleSetting & { id?: string };
  /** By default the setting's first. */
  field?: string;
  label: string;
  slider?: readonly [number, number];
  step?: number;
  hint?: string;
}

/** One number of a setting, within the range that the file allows. */
export function Amount({ system, of, field, ...shown }: AmountProps): JSX.Element | null {
  const part = particleLanguage.fieldsOf(of.kind).find(({ name }) => field === undefined || name === field);
  if (part?.field.input.type !== "number") return null;
  const { least, most } = part.field.input;
  const change = (value: number): void =>
    of.id === undefined
      ? system.lines.put({ ...of, [part.name]: value })
      : system.lines.update(of.id, { [part.name]: value });
  return (
    <NumberField
      {...shown}
      least={least}
      most={most}
      value={(of as Record<string, unknown>)[part.name] as number}
      onChange={change}
    />
  );
}

const channels = ([r, g, b]: Rgb): { r: number; g: number; b: number } => ({ r, g, b });

export function Births({ system }: { system: System }): JSX.Element {
  const { plan } = system;
  const area = { kind: "area", w: plan.area.w, h: plan.area.h } as const;
  return (
    <Panel title="Births">
      <Amount
        system={system}
        of={{ kind: "density", births: plan.density }}
        label="Density"
        slider={[0, 20]}
        step={0.05}
        hint="Births an update"
      />
      <Amount
        system={system}
        of={{ kind: "life", updates: plan.life }}
        label="Life"
        slider={[0, 300]}
        hint="In updates"
      />
      <Amount
        system={system}
        of={{ kind: "lifeRange", updates: plan.lifeRange }}
        label="Life ±"
        slider={[0, 150]}
      />
      <Amount
        system={system}
        of={{ kind: "pulse", frequency: plan.pulse }}
        label="Pulse"
        slider={[0, 10]}
        step={0.1}
        hint="Bursts a second; 0 for a steady stream"
      />
      <Amount
        system={system}
        of={{ kind: "rate", rate: plan.rate }}
        label="Rate"
        slider={[1, 120]}
        hint="Updates a second"
      />
      <Amount system={system} of={area} field="w" label="Area width" slider={[0, 480]} />
      <Amount system={system} of={area} field="h" label="Area height" slider={[0, 480]} />
    </Panel>
  );
}

export function Motion({ system }: { system: System }): JSX.Element {
  const { plan, lines } = system;
  const { source, target } = plan;
  const speed = { kind: "speed", x: plan.speed.x, y: plan.speed.y } as const;
  const launch = { kind: "launch", least: plan.launch.least, most: plan.launch.most } as const;
  const isAimed = source.x !== target.x || source.y !== target.y;
  return (
    <Panel title="Motion">
      <div class="pair">
        <NumberField
          label="Source x"
          value={source.x}
          onChange={(x) => system.moveSource({ ...source, x }, !isAimed)}
        />
        <NumberField
          label="Source y"
          value={source.y}
          onChange={(y) => system.moveSource({ ...source, y }, !isAimed)}
        />
        <Amount system={system} of={{ kind: "target", ...target }} field="x" label="Target x" />
        <Amount system={system} of={{ kind: "target", ...target }} field="y" label="Target y" />
      </div>
      <Toggle
        label="All directions"
        value={!isAimed}
        onChange={(isOn) =>
          isOn ? system.drop("target") : lines.put({ kind: "target", x: source.x, y: source.y - 24 })
        }
      />
      <Amount
        system={system}
        of={{ kind: "spread", degrees: plan.spread }}
        label="Spread"
        slider={[0, 360]}
        hint="The width of the fan, in degrees"
      />
      <Amount
        system={system}
        of={launch}
        field="least"
        label="Least launch"
        slider={[0, 4]}
        step={0.05}
        hint="Initial speed along its own direction"
      />
      <Amount system={system} of={launch} field="most" label="Most launch" slider={[0, 4]} step={0.05} />
      <Amount
        system={system}
        of={{ kind: "acceleration", amount: plan.acceleration }}
        label="Acceleration"
        slider={[-0.1, 0.1]}
        step={0.001}
        hint="Along its own direction"
      />
      <Amount
        system={system}
        of={speed}
        field="x"
        label="Speed x"
        slider={[-4, 4]}
        step={0.05}
        hint="Pixels an update, at birth"
      />
      <Amount system={system} of={speed} field="y" label="Speed y" slider={[-4, 4]} step={0.05} />
      <Amount
        system={system}
        of={{ kind: "wander", amount: plan.wander }}
        label="Wander"
        slider={[0, 0.2]}
        step={0.001}
        hint="A force that turns at random"
      />
      <Toggle
        label="Bounce off walls"
        value={plan.bounce !== null}
        onChange={(isOn) => (isOn ? lines.put({ kind: "bounce", kept: 0.6 }) : system.drop("bounce"))}
      />
      {plan.bounce !== null && (
        <Amount
          system={system}
          of={{ kind: "bounce", kept: plan.bounce }}
          label="Speed kept"
          slider={[0, 1]}
          step={0.05}
        />
      )}
    </Panel>
  );
}

export function Looks({ system }: { system: System }): JSX.Element {
  const { plan, lines } = system;
  return (
    <Panel title="Look">
      <Amount system={system} of={{ kind: "size", size: plan.size }} label="Size" slider={[0, 32]} />
      <SelectField
        label="Shape"
        value={plan.shape}
        choices={["square", "round"] as const}
        onChange={(form) => lines.put({ kind: "shape", form })}
      />
      <ColourField
        label="Colour"
        value={channels(plan.colourTo)}
        onChange={(colourTo) => system.setColours({ colourTo })}
      />
      <Toggle
        label="A random colour from a range"
        value={plan.randomColour}
        onChange={(on) => lines.put({ kind: "randomColour", on })}
      />
      {plan.randomColour && (
        <ColourField
          label="Range from"
          value={channels(plan.colourFrom)}
          onChange={(colourFrom) => system.setColours({ colourFrom })}
        />
      )}
      <Amount
        system={system}
        of={{ kind: "transparency", transparency: plan.transparency }}
        label="Transparency"
        slider={[0, 255]}
      />
      <Toggle
        label="A random transparency up to that"
        value={plan.randomTransparency}
        onChange={(on) => lines.put({ kind: "randomTransparency", on })}
      />
      <SelectField
        label="Layer"
        value={plan.layer}
        choices={[0, 1, 2]}
        onChange={(layer) => lines.put({ kind: "layer", layer })}
      />
      <Toggle
        label="Glows in the dark"
        value={plan.glow}
        onChange={(on) => lines.put({ kind: "glow", on })}
      />
    </Panel>
  );
}
