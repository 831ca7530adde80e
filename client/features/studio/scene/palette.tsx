// What can be put into the scene.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { SceneDeclaration } from "../../../../shared/scenes/files/scene-file.ts";
import { foldCase, FIRST_SCENE } from "../../../../shared/scenes/names.ts";
import type { Shape } from "../../../../shared/scenes/shapes.ts";
import { Chips, Search } from "../ui/finding.tsx";
import { type Editing, SELECT } from "./editing.ts";
import { KIND_NAMES } from "./kinds.ts";
import { namesOn } from "./stock.ts";
import { Thumbnail } from "./thumbnail.tsx";

const GROUPS = ["Sprites", "Particles", "Lights", "Sounds", "Bounds"] as const;
type Group = (typeof GROUPS)[number];

interface Offer {
  label: string;
  said: SceneDeclaration;
}

const AT = { x: 0, y: 0 };
const LAMP = { ...AT, r: 255, g: 200, b: 120, range: 80 };

function offersOf(group: Group, shape: Shape["shape"]): Offer[] {
  const named = (names: string[], said: (name: string) => SceneDeclaration): Offer[] =>
    names.map((label) => ({ label, said: said(label) }));
  const plain = (lines: SceneDeclaration[]): Offer[] =>
    lines.map((said) => ({ label: KIND_NAMES[said.kind], said }));
  const box = { ...AT, w: 32, h: 32, shape };
  switch (group) {
    case "Sprites":
      return [
        ...named(namesOn("sprites"), (name) => ({ kind: "sprite", name, ...AT, layer: 1 })),
        ...named(namesOn("animatedSprites"), (name) => ({ kind: "animatedSprite", name, ...AT, layer: 1 })),
      ].sort((a, b) => a.label.localeCompare(b.label));
    case "Particles":
      return named(namesOn("particles"), (name) => ({ kind: "particles", name, ...AT }));
    case "Lights":
      return plain([
        { kind: "pointLight", id: "lamp", ...LAMP },
        { kind: "directionalLight", id: "beam", ...LAMP, range: 120 },
        { kind: "globalLight", id: "sky", ...AT, r: 50, g: 50, b: 90, range: 0 },
      ]);
    case "Sounds":
      return named(namesOn("sounds"), (sound) => ({
        kind: "soundSource",
        sound,
        volume: 60,
        ...AT,
        range: 120,
      }));
    case "Bounds":
      return plain([
        { kind: "solid", ...box },
        { kind: "entrance", scene: FIRST_SCENE, ...box },
        { kind: "soundZone", sound: "chime", mode: "p", volume: 60, ...box },
        { kind: "door", game: "mines", ...box },
        { kind: "notice", page: "leaderboards", ...box },
        { kind: "mark", name: "start", ...box },
      ]);
  }
}

export function Palette({ editing }: { editing: Editing }): JSX.Element {
  const [group, search, shape] = [
    useSignal<Group>("Sprites"),
    useSignal(""),
    useSignal<Shape["shape"]>("rectangle"),
  ];
  const [tool, wanted] = [editing.tool.value, foldCase(search.value)];
  const offers = (wanted === "" ? [group.value] : GROUPS)
    .flatMap((each) => offersOf(each, shape.value))
    .filter(({ label }) => foldCase(label).includes(wanted));
  const held = tool.kind === "place" ? JSON.stringify(tool.said) : "";
  const reshape = (to: Shape["shape"]): void => {
    shape.value = to;
    if (tool.kind === "place" && "shape" in tool.said)
      editing.tool.value = { ...tool, said: { ...tool.said, shape: to } };
  };
  return (
    <section class="scene-palette" aria-label="Palette">
      <Search label="Search the palette" placeholder="Search" text={search} />
      <Chips
        label="Kinds"
        choices={GROUPS}
        chosen={wanted === "" ? group.value : null}
        choose={(each) => ([group.value, search.value] = [each, ""])}
      />
      {offers.some(({ said }) => "shape" in said) && (
        <Chips
          label="Shape of new bounds"
          choices={["rectangle", "ellipse"] as const}
          chosen={shape.value}
          choose={reshape}
        />
      )}
      <div class="offers">
        {offers.map(({ label, said }) => {
          const isHeld = held === JSON.stringify(said);
          return (
            <button
              key={said.kind + label}
              type="button"
              class="offer"
              title={`${label}: ${KIND_NAMES[said.kind].toLowerCase()}`}
              aria-pressed={isHeld}
              onClick={() => (editing.tool.value = isHeld ? SELECT : { kind: "place", said })}
            >
              <Thumbnail editing={editing} said={said} />
              <span>{label}</span>
            </button>
          );
        })}
      </div>
      {offers.length === 0 && <p class="empty">Nothing has that name.</p>}
    </section>
  );
}
