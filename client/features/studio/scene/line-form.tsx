// A form for any line, drawn from its language's table of fields.
import type { JSX } from "preact";
import type { Field } from "../../../../shared/scenes/files/fields.ts";
import { keyOf } from "../../../../shared/scenes/names.ts";
import { ColourField, NumberField, SelectField, TextField, Toggle } from "../ui/fields.tsx";
import { fieldName } from "./kinds.ts";

/** A range no wider than this gets a slider. */
const SLIDES = 360;
const MODES: Record<string, string> = { p: "Once, on entering", l: "Loops while inside" };

interface LineFormProps<Declaration> {
  said: Declaration;
  fields: { name: string; field: Field }[];
  /** What a field that holds a name can be. Without any, it is typed. */
  choicesOf?: (field: string) => readonly string[] | undefined;
  /** Offered for a name that is typed. */
  suggestions?: readonly string[];
  /** For a line with one field. */
  label?: string;
  onChange: (said: Declaration) => void;
}

export function LineForm<Declaration extends object>(props: LineFormProps<Declaration>): JSX.Element {
  const { said, fields, choicesOf, onChange } = props;
  const values = said as Record<string, unknown>;
  const change = (more: object): void => onChange({ ...said, ...more });

  function control(name: string, field: Field): JSX.Element | null {
    const { input } = field;
    const [label, value] = [props.label ?? fieldName(name), values[name]];
    const set = (next: unknown): void => change({ [name]: next });
    if (name === "g" || name === "b") return null;
    if (name === "r") {
      const { r, g, b } = values as Record<"r" | "g" | "b", number>;
      return (
        <ColourField
          label={props.label ?? "Colour"}
          value={{ r, g, b }}
          onChange={(to) => change({ r: to.r, g: to.g, b: to.b })}
        />
      );
    }
    if (name === "layer") return <LayerField value={value as number} onChange={set} />;
    if (input.type === "flag") return <Toggle label={label} value={value === true} onChange={set} />;
    if (input.type === "number") {
      if (typeof value !== "number") return null;
      const { least, most } =
        name === "direction" ? { least: Math.min(0, value), most: Math.max(SLIDES, value) } : input;
      return (
        <NumberField
          label={label}
          value={value}
          least={least}
          most={most}
          slider={most - least <= SLIDES}
          onChange={set}
        />
      );
    }
    const text = value === undefined ? "" : field.write(value);
    if (input.type === "choice") {
      const choices = input.choices.map((choice) => ({ value: choice, label: MODES[choice] ?? choice }));
      return <SelectField label={label} value={text} choices={choices} onChange={set} />;
    }
    const names = choicesOf?.(name);
    if (names) return <NameField label={label} value={text} names={names} onChange={set} />;
    return (
      <TextField
        label={label}
        value={text}
        suggestions={props.suggestions}
        onChange={(typed) => set(typed.trim() === "" && name === "id" ? undefined : typed.trim())}
      />
    );
  }

  return (
    <div class="line-form">
      {fields.map(({ name, field }) => {
        const { input } = field;
        const isHalf =
          input.type === "number" &&
          input.most - input.least > SLIDES &&
          name !== "direction" &&
          fields.length > 1;
        const shown = control(name, field);
        return (
          shown && (
            <div key={name} class={isHalf ? "half" : undefined}>
              {shown}
            </div>
          )
        );
      })}
    </div>
  );
}

interface NameFieldProps {
  label: string;
  value: string;
  names: readonly string[];
  /** What the empty choice is called, if there is one. */
  none?: string;
  onChange: (name: string) => void;
}

/** A name that the tree lacks stays among the choices, and says so. */
export function NameField({ label, value, names, none, onChange }: NameFieldProps): JSX.Element {
  const known = names.find((name) => keyOf(name) === keyOf(value));
  const choices = [
    ...(none === undefined ? [] : [{ value: "", label: none }]),
    ...(known === undefined && value !== "" ? [{ value, label: `${value} (not found)` }] : []),
    ...names.map((name) => ({ value: name, label: name })),
  ];
  return <SelectField label={label} value={known ?? value} choices={choices} onChange={onChange} />;
}

export const LAYER_NAMES = ["0: under", "1: middle", "2: over"];

/** With no value, the things that it is for are in different layers. */
export function LayerField({
  label = "Layer",
  value,
  onChange,
}: {
  label?: string;
  value?: number;
  onChange: (layer: number) => void;
}): JSX.Element {
  const choices = [
    ...(value === undefined ? [{ value: "", label: "Several" }] : []),
    ...LAYER_NAMES.map((name, layer) => ({ value: String(layer), label: name })),
  ];
  return (
    <SelectField
      label={label}
      value={String(value ?? "")}
      choices={choices}
      onChange={(layer) => onChange(Number(layer))}
    />
  );
}
