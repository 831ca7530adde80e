import type { JSX } from "preact";
import { LARGEST_SCENE } from "../../../../shared/scenes/files/scene-file.ts";
import { NumberField } from "../ui/fields.tsx";

type Side = "width" | "height";

interface SizeFieldsProps {
  size: Record<Side, number>;
  onChange: (side: Side, pixels: number) => void;
}

export function SizeFields({ size, onChange }: SizeFieldsProps): JSX.Element {
  const field = (side: Side, label: string): JSX.Element => (
    <NumberField
      label={label}
      value={size[side]}
      least={1}
      most={LARGEST_SCENE}
      onChange={(pixels) => onChange(side, pixels)}
    />
  );
  return (
    <div class="pair">
      {field("width", "Width")}
      {field("height", "Height")}
    </div>
  );
}
