// Narrowing a list: by typing, or by picking one of a few groups.
import type { Signal } from "@preact/signals";
import type { JSX } from "preact";

interface SearchProps {
  label: string;
  placeholder: string;
  text: Signal<string>;
}

export function Search({ label, placeholder, text }: SearchProps): JSX.Element {
  return (
    <input
      type="text"
      aria-label={label}
      placeholder={placeholder}
      value={text}
      onInput={({ currentTarget }) => (text.value = currentTarget.value)}
    />
  );
}

interface ChipsProps<Choice> {
  label: string;
  choices: readonly Choice[];
  chosen: Choice | null;
  choose: (choice: Choice) => void;
}

export function Chips<Choice extends string>({
  label,
  choices,
  chosen,
  choose,
}: ChipsProps<Choice>): JSX.Element {
  return (
    <div class="chips" role="group" aria-label={label}>
      {choices.map((each) => (
        <button key={each} type="button" aria-pressed={each === chosen} onClick={() => choose(each)}>
          {each.charAt(0).toUpperCase() + each.slice(1)}
        </button>
      ))}
    </div>
  );
}
