import { type ComponentType, h, type JSX } from "preact";
import type { Slots } from "./feature.ts";
import { wiring } from "./wiring.ts";

/** Draws what each feature has for one place. */
export function Slot<Name extends keyof Slots>({
  name,
  ...props
}: { name: Name } & Slots[Name]): JSX.Element {
  const fillers = wiring.features.map(({ slots }) => slots?.[name] as ComponentType<object> | undefined);
  return <>{fillers.map((filler) => filler && h(filler, props))}</>;
}
