import type { Bindings } from "../../ui/keys-and-pads.ts";
import { saved } from "../../ui/saved.ts";

export const ACTIONS = {
  up: "Walk up",
  down: "Walk down",
  left: "Walk left",
  right: "Walk right",
  use: "Talk or play",
  chat: "Chat",
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
};

export type Action = keyof typeof ACTIONS;

const USUAL: Bindings<Action> = {
  up: ["KeyW", "ArrowUp", "Pad12"],
  down: ["KeyS", "ArrowDown", "Pad13"],
  left: ["KeyA", "ArrowLeft", "Pad14"],
  right: ["KeyD", "ArrowRight", "Pad15"],
  use: ["KeyE", "Space", "Pad0"],
  chat: ["Enter"],
  zoomIn: ["Equal", "NumpadAdd", "Pad5"],
  zoomOut: ["Minus", "NumpadSubtract", "Pad4"],
};

/** The key that this browser's user has chosen for an action, in place of its first. */
export const chosenKeys = saved<Partial<Record<Action, string>>>("keys", {});

export function bindings(): Bindings<Action> {
  const chosen = chosenKeys.value;
  const isFree = (input: string): boolean => !Object.values(chosen).includes(input);
  const of = (action: Action): string[] => {
    const own = chosen[action];
    return typeof own === "string"
      ? [own, ...USUAL[action].slice(1).filter(isFree)]
      : USUAL[action].filter(isFree);
  };
  return Object.fromEntries((Object.keys(USUAL) as Action[]).map((action) => [action, of(action)])) as Record<
    Action,
    string[]
  >;
}

const SIGNS: Record<string, string> = {
  Equal: "+",
  Minus: "−",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
};

export function keyName(binding: string): string {
  return binding
    .split("+")
    .map((input) => SIGNS[input] ?? input.replace(/^(?:Key|Digit)/, ""))
    .join(" + ");
}
