import type { JSX } from "preact";
import type { SceneDeclaration } from "../../../../shared/scenes/files/scene-file.ts";
import { PALETTE } from "../../../../shared/scenes/palette.ts";
import { planOf } from "../../../../shared/scenes/particle-plan.ts";
import type { Editing } from "./editing.ts";
import { LOOKS } from "./kinds.ts";
import { pictureOf } from "./pictures.ts";

export function Thumbnail({ editing, said }: { editing: Editing; said: SceneDeclaration }): JSX.Element {
  const assets = editing.assets.value;
  const [picture, look] = [pictureOf(said, assets), LOOKS[said.kind]];
  if (picture) return <img class="thumbnail" src={picture.url} alt="" loading="lazy" draggable={false} />;
  const own = said.kind === "particles" && planOf(assets.get("particles", said.name) ?? []).colourTo;
  const color = own ? `color-mix(in srgb, rgb(${own.join(" ")}), white 20%)` : PALETTE[look?.colour ?? "fog"];
  return (
    <span class="thumbnail icon" style={{ "--icon": `url("${look?.icon}")`, color }} aria-hidden="true" />
  );
}
