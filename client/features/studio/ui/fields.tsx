// Labelled fields, each of which edits one value.
import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { clamp } from "../../../../shared/scenes/shapes.ts";
import { attempt } from "./attempt.ts";

interface FieldProps<Value> {
  label: string;
  value: Value;
  hint?: string | undefined;
  onChange: (value: Value) => void;
}

interface NumberFieldProps extends FieldProps<number> {
  least?: number | undefined;
  most?: number | undefined;
  step?: number | undefined;
  /** Over the whole range, or over the part of it that is of most use. */
  slider?: boolean | readonly [number, number] | undefined;
}

/** A number in range takes effect as it is typed. Any other is brought into range on leaving the field. */
export function NumberField({
  label,
  value,
  hint,
  onChange,
  least = -Infinity,
  most = Infinity,
  step = 1,
  slider,
}: NumberFieldProps): JSX.Element {
  const [typed, setTyped] = useState<string | null>(null);
  const id = useId();
  const give = (number: number): void => {
    if (number !== value) attempt(() => onChange(number));
  };
  const [from, to] = typeof slider === "object" ? slider : [least, most];
  return (
    <div class={slider ? "control slid" : "control"} title={hint}>
      <label for={id}>{label}</label>
      {slider && (
        <input
          type="range"
          aria-hidden="true"
          tabIndex={-1}
          min={from}
          max={to}
          step={step}
          value={value}
          onInput={({ currentTarget }) => give(currentTarget.valueAsNumber)}
        />
      )}
      <input
        id={id}
        type="number"
        step={step}
        min={Number.isFinite(least) ? least : undefined}
        max={Number.isFinite(most) ? most : undefined}
        value={typed ?? String(value)}
        onInput={({ currentTarget: { value: text, valueAsNumber } }) => {
          setTyped(text);
          if (valueAsNumber >= least && valueAsNumber <= most) give(valueAsNumber);
        }}
        onChange={({ currentTarget: { valueAsNumber } }) => {
          setTyped(null);
          if (valueAsNumber < least || valueAsNumber > most) give(clamp(valueAsNumber, least, most));
        }}
        onBlur={() => setTyped(null)}
      />
    </div>
  );
}

interface TextFieldProps extends FieldProps<string> {
  placeholder?: string | undefined;
  suggestions?: readonly string[] | undefined;
}

/** Takes effect on Enter, or on leaving the field. */
export function TextField({
  label,
  value,
  hint,
  onChange,
  placeholder,
  suggestions,
}: TextFieldProps): JSX.Element {
  const [typed, setTyped] = useState<string | null>(null);
  const id = useId();
  return (
    <div class="control" title={hint}>
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        data-edits
        list={suggestions && `${id}-list`}
        autocomplete="off"
        placeholder={placeholder}
        value={typed ?? value}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onChange={({ currentTarget }) => {
          setTyped(null);
          attempt(() => onChange(currentTarget.value));
        }}
      />
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
      )}
    </div>
  );
}

interface SelectFieldProps<Value> extends FieldProps<Value> {
  choices: readonly (Value | { value: Value; label: string })[];
}

export function SelectField<Value extends string | number>({
  label,
  value,
  hint,
  onChange,
  choices,
}: SelectFieldProps<Value>): JSX.Element {
  const id = useId();
  const all = choices.map((each) => (typeof each === "object" ? each : { value: each, label: String(each) }));
  if (!all.some((each) => each.value === value)) all.unshift({ value, label: String(value) });
  return (
    <div class="control" title={hint}>
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value}
        onChange={({ currentTarget }) =>
          attempt(() => onChange(all[currentTarget.selectedIndex]?.value ?? value))
        }
      >
        {all.map((each) => (
          <option key={each.value} value={each.value}>
            {each.label}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Toggle({ label, value, hint, onChange }: FieldProps<boolean>): JSX.Element {
  return (
    <label class="toggle" title={hint}>
      <input
        type="checkbox"
        checked={value}
        onChange={({ currentTarget }) => attempt(() => onChange(currentTarget.checked))}
      />
      {label}
    </label>
  );
}

/** With `a`, from 0 to 255, it has a slider for that too. */
export function ColourField<Colour extends { r: number; g: number; b: number; a?: number }>({
  label,
  value,
  hint,
  onChange,
}: FieldProps<Colour>): JSX.Element {
  const id = useId();
  const hex = [value.r, value.g, value.b]
    .map((part) => Math.round(part).toString(16).padStart(2, "0"))
    .join("");
  const pick = (text: string): void => {
    const number = Number.parseInt(text.slice(1), 16);
    attempt(() => onChange({ ...value, r: number >> 16, g: (number >> 8) & 255, b: number & 255 }));
  };
  return (
    <>
      <div class="control" title={hint}>
        <label for={id}>{label}</label>
        <input
          id={id}
          type="color"
          value={`#${hex}`}
          onInput={({ currentTarget }) => pick(currentTarget.value)}
        />
      </div>
      {value.a !== undefined && (
        <NumberField
          label="Alpha"
          value={value.a}
          least={0}
          most={255}
          slider
          onChange={(a) => onChange({ ...value, a })}
        />
      )}
    </>
  );
}
