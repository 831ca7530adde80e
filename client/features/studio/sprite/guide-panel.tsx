import type { JSX } from "preact";
import { useTask } from "../../../ui/hooks.ts";
import { ErrorText } from "../../../ui/notice.tsx";
import { FileButton } from "../ui/buttons.tsx";
import { NumberField, SelectField } from "../ui/fields.tsx";
import { Panel } from "../ui/panel.tsx";
import type { Easel, GuideKind } from "./easel.ts";

const KINDS: { value: GuideKind; label: string }[] = [
  { value: "none", label: "Nothing" },
  { value: "previous", label: "Frame before" },
  { value: "picture", label: "My picture" },
];

export function GuidePanel({ easel: { guide, guideUrl, guideStrength } }: { easel: Easel }): JSX.Element {
  const task = useTask();
  async function take(file: File): Promise<void> {
    const image = new Image();
    image.src = URL.createObjectURL(file);
    await image.decode().catch(() => {
      URL.revokeObjectURL(image.src);
      throw new Error(`${file.name} is not a picture that this browser can show.`);
    });
    URL.revokeObjectURL(guideUrl.value ?? "");
    guideUrl.value = image.src;
  }
  return (
    <Panel title="Guide">
      <SelectField
        label="Under the frame"
        value={guide.value}
        choices={KINDS}
        onChange={(to) => (guide.value = to)}
      />
      {guide.value === "picture" && (
        <FileButton
          label="Choose a picture"
          accept="image/*"
          onFiles={([file]) => file && task.run(() => take(file))}
        />
      )}
      {guide.value !== "none" && (
        <NumberField
          label="Strength"
          least={1}
          slider
          most={100}
          value={guideStrength.value}
          onChange={(to) => (guideStrength.value = to)}
        />
      )}
      <ErrorText text={task.error} />
    </Panel>
  );
}
