import type { JSX } from "preact";
import { LIMITS } from "../../shared/core/limits.ts";
import { readLine } from "../../shared/core/text.ts";
import { guestName } from "./guest.ts";
import { site } from "./site.ts";

const ID = "guest-name";

/** With `isFirst` it gets the focus, in a panel that gives it out. */
export function NameField({ isFirst = true }: { isFirst?: boolean }): JSX.Element {
  if (site.user?.name) {
    return (
      <p class="field">
        <span>Your name</span>
        <bdi class="known-name">{site.user.name}</bdi>
      </p>
    );
  }
  return (
    <label class="field">
      <span>Your name</span>
      <input
        id={ID}
        data-first={isFirst || undefined}
        type="text"
        autocomplete="nickname"
        enterkeyhint="go"
        placeholder="What do friends call you?"
        value={guestName.value}
        onInput={({ currentTarget }) => {
          currentTarget.setCustomValidity("");
          guestName.set(currentTarget.value);
        }}
      />
    </label>
  );
}

/** The name, if the host will take it. Otherwise the field says what is wrong. */
export function checkedName(): string | null {
  try {
    return readLine(site.user?.name ?? guestName.value, "A name", LIMITS.nameCharacters);
  } catch (error) {
    const field = document.getElementById(ID) as HTMLInputElement | null;
    field?.setCustomValidity(guestName.value === "" ? "Type a name first." : (error as Error).message);
    field?.reportValidity();
    return null;
  }
}
