import { excerpt } from "../core/text.ts";
import type { Source } from "./files/lines.ts";
import { type SceneDeclaration, sceneLanguage } from "./files/scene-file.ts";
import { keyOf } from "./names.ts";
import type { Light, Scene, SceneSprite, TileLayer } from "./scene.ts";
import { upright } from "./shapes.ts";

/** Never throws: a line that cannot be read is left out, and named in the scene's `errors`. */
export function readScene(text: string): Scene {
  return sceneOf(sceneLanguage.read(text));
}

/** The scene that these lines declare. */
export function sceneOf({ lines, errors, warnings }: Source<SceneDeclaration>): Scene {
  const scene: Scene = {
    width: 640,
    height: 480,
    view: 240,
    shade: { isOn: false, colour: [0, 0, 0], opacity: 0, least: 0, most: 255, stepsASecond: 0 },
    depthSorted: new Set(),
    sprites: [],
    looks: [],
    particles: [],
    bounds: [],
    shadowless: new Set(),
    lights: [],
    backgroundSounds: [],
    soundSources: [],
    tileSets: [],
    tileLayers: [],
    errors,
    warnings: [...warnings],
  };
  const known: Known = {
    ids: new Ids(),
    particleIds: new Ids(),
    lightIds: new Ids(),
    sprites: new Map(),
    lights: new Map(),
    tileLayers: new Map(),
  };
  // A line may speak of a thing that is declared further down.
  for (const pass of [set, place, attach]) {
    lines.forEach(({ declaration }, i) => declaration && pass(scene, declaration, i + 1, known));
  }
  for (const [kind, keyword] of [
    ["width", "W"],
    ["height", "H"],
  ] as const) {
    if (lines.some((line) => line.declaration?.kind === kind)) continue;
    scene.warnings.push({
      line: 1,
      message: `There is no ${keyword} line, so the ${kind} is ${scene[kind]}.`,
    });
  }
  scene.warnings.sort((a, b) => a.line - b.line);
  return scene;
}

interface Known {
  ids: Ids;
  particleIds: Ids;
  lightIds: Ids;
  sprites: Map<string, SceneSprite>;
  lights: Map<string, Light>;
  tileLayers: Map<string, TileLayer>;
}

/** `tree`, `tree-2`, `tree-3`. */
class Ids {
  readonly #taken = new Set<string>();
  readonly #counts = new Map<string, number>();

  next(name: string): string {
    const stem = name.replace(/\.(?:png|txt)$/i, "");
    for (let count = (this.#counts.get(keyOf(stem)) ?? 0) + 1; ; count++) {
      const id = count === 1 ? stem : `${stem}-${count}`;
      if (this.#taken.has(keyOf(id))) continue;
      this.#taken.add(keyOf(id));
      this.#counts.set(keyOf(stem), count);
      return id;
    }
  }
}

function set(scene: Scene, said: SceneDeclaration): void {
  if (said.kind === "width") scene.width = said.width;
  else if (said.kind === "height") scene.height = said.height;
  else if (said.kind === "title") scene.title = said.text;
  else if (said.kind === "view") scene.view = said.pixels;
  else if (said.kind === "backgroundColour") scene.background = [said.r, said.g, said.b];
  else if (said.kind === "parallaxOrigin") scene.parallaxOrigin = { x: said.x, y: said.y };
  else if (said.kind === "tileAnimation") (scene.tileAnimations ??= new Map()).set(said.tile, said.frames);
  else if (said.kind === "depthSort") scene.depthSorted.add(said.layer);
  else if (said.kind === "plain") scene.shade.isOn = !said.plain;
  else if (said.kind === "shadeOpacity") scene.shade.opacity = said.opacity;
  else if (said.kind === "shadeColour") scene.shade.colour = [said.r, said.g, said.b];
  else if (said.kind === "shadePace") scene.shade.stepsASecond = said.steps;
  else if (said.kind === "leastShade") scene.shade.least = said.opacity;
  else if (said.kind === "mostShade") scene.shade.most = said.opacity;
  else if (said.kind === "look") scene.looks.push(said.name);
  else if (said.kind === "noShadow") scene.shadowless.add(keyOf(said.id));
}

function place(scene: Scene, said: SceneDeclaration, line: number, known: Known): unknown {
  switch (said.kind) {
    case "sprite":
    case "animatedSprite": {
      const { kind, ...placed } = said;
      const id = known.ids.next(said.name);
      const sprite = {
        ...placed,
        id,
        line,
        isAnimated: kind !== "sprite",
        castsShadow: false,
        dialog: [],
        stats: new Map(),
      };
      known.sprites.set(keyOf(id), sprite);
      return scene.sprites.push(sprite);
    }
    case "particles": {
      const { name, x, y } = said;
      const at = x === undefined || y === undefined ? undefined : { x, y };
      return scene.particles.push({ id: known.particleIds.next(name), name, at, line });
    }
    case "solid":
    case "soundZone":
    case "entrance":
    case "notice":
      return scene.bounds.push({ ...said, ...upright(said), line });
    case "door":
      return scene.bounds.push({ ...said, ...upright(said), game: said.game.toLowerCase(), line });
    case "mark":
      return scene.bounds.push({ ...said, ...upright(said), name: said.name.toLowerCase(), line });
    case "pointLight":
    case "directionalLight":
    case "globalLight": {
      const { kind, r, g, b, x, y } = said;
      const id = known.lightIds.next(said.id);
      const cone = kind === "directionalLight" ? 60 : 360;
      const light: Light = {
        kind,
        id,
        line,
        x,
        y,
        colour: [r, g, b],
        range: Math.abs(said.range),
        direction: 90,
        cone,
        flicker: 0,
      };
      known.lights.set(keyOf(id), light);
      return scene.lights.push(light);
    }
    case "backgroundSound":
      return scene.backgroundSounds.push({ ...said, line });
    case "soundSource":
      return scene.soundSources.push({ ...said, line });
    case "tileSet":
      return scene.tileSets.push({ ...said, line });
    case "tileLayer": {
      const tileLayer = { ...said, line, rows: [] };
      known.tileLayers.set(keyOf(said.id), tileLayer);
      return scene.tileLayers.push(tileLayer);
    }
    default:
      return null;
  }
}

function attach(scene: Scene, said: SceneDeclaration, line: number, known: Known): void {
  function find<Thing>(things: Map<string, Thing>, what: string, id: string): Thing | undefined {
    const thing = things.get(keyOf(id));
    if (!thing)
      scene.warnings.push({ line, message: `The scene has no ${what} with the id "${excerpt(id)}".` });
    return thing;
  }
  const sprite = "sprite" in said ? find(known.sprites, "sprite", said.sprite) : undefined;
  const light = "light" in said ? find(known.lights, "light", said.light) : undefined;

  if (said.kind === "tileRow") find(known.tileLayers, "tile layer", said.id)?.rows.push(said);
  else if (said.kind === "tileParallax") {
    const layer = find(known.tileLayers, "tile layer", said.id);
    if (layer) layer.parallax = { x: said.across, y: said.down };
  } else if (light) {
    if (said.kind === "lightCone") Object.assign(light, { direction: said.direction, cone: said.cone });
    else if (said.kind === "lightFlicker") light.flicker = said.percent / 100;
    else light.carrier = sprite;
  } else if (sprite) {
    if (said.kind === "player") scene.player = sprite;
    else if (said.kind === "role") sprite.role = said.role;
    else if (said.kind === "shadow") sprite.castsShadow = true;
    else if (said.kind === "animation") sprite.animation = said.animation;
    else if (said.kind === "spriteBound") sprite.bound = upright(said);
    else if (said.kind === "spriteTitle") sprite.title = said.text;
    else if (said.kind === "dialog") sprite.dialog.push(said.text);
    else if (said.kind === "spriteParallax") sprite.parallax = { x: said.across, y: said.down };
    else if (said.kind === "stat") sprite.stats.set(said.stat, said.value);
  }
}
