// A particle system's file. docs/reference/scenes.md says what each line means.
import { choice, flag, layer, level, number } from "./fields.ts";
import { Language } from "./language.ts";

type Rgb = { r: number; g: number; b: number };

export type ParticleSetting =
  | { kind: "source" | "target" | "speed" | "force"; x: number; y: number }
  | { kind: "area"; w: number; h: number }
  | { kind: "size"; size: number }
  | { kind: "shape"; form: "square" | "round" }
  | { kind: "acceleration" | "wander"; amount: number }
  | { kind: "launch"; least: number; most: number }
  | { kind: "life" | "lifeRange"; updates: number }
  | { kind: "density"; births: number }
  | { kind: "spread"; degrees: number }
  | ({ kind: "colourFrom" | "colourTo" } & Rgb)
  | { kind: "transparency"; transparency: number }
  | { kind: "randomColour" | "randomTransparency" | "glow"; on: boolean }
  | { kind: "pulse"; frequency: number }
  | { kind: "rate"; rate: number }
  | ({ kind: "keyframe"; percent: number; transparency: number; size: number } & Rgb)
  | { kind: "bounce"; kept: number }
  | { kind: "region"; x: number; y: number; w: number; h: number; pushX: number; pushY: number }
  | { kind: "layer"; layer: number };

export const LARGEST_PARTICLE = 64;

export const particleLanguage = new Language<ParticleSetting>(
  {
    source: ["source:x,y"],
    target: ["target:x,y"],
    area: ["area:w,h"],
    size: ["size:size"],
    shape: ["shape:form"],
    acceleration: ["acceleration:amount"],
    speed: ["speed:x,y"],
    launch: ["launch:least,most"],
    wander: ["wander:amount"],
    life: ["life:updates"],
    lifeRange: ["liferange:updates"],
    density: ["density:births"],
    spread: ["spread:degrees"],
    colourFrom: ["colorfrom:r,g,b"],
    colourTo: ["colorto:r,g,b"],
    randomColour: ["randomcolor:on"],
    transparency: ["transparency:transparency"],
    randomTransparency: ["randomtransparency:on"],
    force: ["force:x,y"],
    pulse: ["pulse:frequency"],
    rate: ["rate:rate"],
    keyframe: ["keyframe:percent/r,g,b/transparency/size"],
    bounce: ["bounce:kept"],
    region: ["region:x,y,w,h/pushX,pushY"],
    layer: ["layer:layer"],
    glow: ["glow:on"],
  },
  {
    ...Object.fromEntries("x y w h".split(" ").map((key) => [key, number()])),
    ...Object.fromEntries(
      "amount least most pushX pushY".split(" ").map((key) => [key, number(-1000, 1000)]),
    ),
    ...Object.fromEntries("r g b transparency".split(" ").map((key) => [key, level(255)])),
    size: number(0, LARGEST_PARTICLE),
    form: choice("square", "round"),
    updates: number(0, 1800),
    births: number(0, 1000),
    degrees: level(360),
    on: flag,
    frequency: number(0, 120),
    rate: number(1, 120),
    percent: level(100),
    kept: level(1),
    layer,
  },
);
