import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FIRST_SCENE } from "../../../shared/scenes/names.ts";
import { inputOf } from "../../ui/keys-and-pads.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { type Commons, ownLook } from "./commons.ts";
import { looksOf } from "./company.ts";
import { type Action, ACTIONS, bindings, chosenKeys, keyName } from "./keys.ts";

/** How to get about, one's look, and the keys. */
export function Guide({ commons, onClose }: { commons: Commons; onClose: () => void }): JSX.Element {
  const content = commons.stroll.content.value;
  const looks = content ? looksOf(content.scene) : [];
  const goHome = (): void => {
    commons.stroll.go(FIRST_SCENE, true);
    onClose();
  };
  return (
    <Dialog title="Getting about" onClose={onClose}>
      <p>
        Tap or click where you want to go, or hold to lead the way. Keys and gamepads work too. Step up to a
        villager to talk, and to a table in the tavern to play.
      </p>
      {looks.length > 1 && (
        <fieldset>
          <legend>Your look</legend>
          <div class="looks">
            {looks.map(({ name }, i) => (
              <button
                key={name}
                type="button"
                aria-pressed={ownLook.value % looks.length === i}
                onClick={() => commons.wear(i)}
              >
                <img
                  alt={`Look ${i + 1}`}
                  src={content?.assets.get("animatedSprites", name)?.frames.find(Boolean)?.url}
                />
              </button>
            ))}
          </div>
        </fieldset>
      )}
      <Keys />
      <button type="button" onClick={goHome}>
        Lost? Go back to the shore
      </button>
    </Dialog>
  );
}

function Keys(): JSX.Element {
  const [waiting, setWaiting] = useState<Action | null>(null);
  const choose = (event: KeyboardEvent): void => {
    const input = inputOf(event);
    if (!waiting || ["Shift", "Control", "Alt", "Meta", "Tab"].includes(input)) return;
    event.preventDefault();
    setWaiting(null);
    if (input === "Escape") return;
    const binding = [event.ctrlKey && "Control", event.altKey && "Alt", event.shiftKey && "Shift", input]
      .filter(Boolean)
      .join("+");
    const others = Object.entries(chosenKeys.value).filter(([, chosen]) => chosen !== binding);
    chosenKeys.set({ ...Object.fromEntries(others), [waiting]: binding });
  };
  const keysOf = (action: Action): string =>
    bindings()
      [action].filter((binding) => !/^(?:Pad|Numpad)/.test(binding))
      .map(keyName)
      .join(" or ") || "None";
  return (
    <fieldset class="keys" onKeyDown={choose}>
      <legend>Keys: press one to change it</legend>
      {(Object.keys(ACTIONS) as Action[]).map((action) => (
        <button
          key={action}
          type="button"
          class="quiet"
          onClick={() => setWaiting(action)}
          onBlur={() => setWaiting(null)}
        >
          <span class="grow">{ACTIONS[action]}</span>{" "}
          <kbd>{waiting === action ? "Press a key…" : keysOf(action)}</kbd>
        </button>
      ))}
      {Object.keys(chosenKeys.value).length > 0 && (
        <button type="button" onClick={() => chosenKeys.set({})}>
          Use the usual keys
        </button>
      )}
    </fieldset>
  );
}
