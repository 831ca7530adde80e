import { arenaSettings, seedSetting, z } from "../../index.ts";

export const USUAL_MINUTES = 3;
export const SHIPPED_ARENAS = ["Orchard", "Ruins", "Reeds"];

/** For a match with no server to read a scene: a field with one wall. */
const FIELD = [
  "W:320",
  "H:320",
  "CBCR:150/100/20/40",
  ...["20/20", "272/20", "272/272", "20/272"].map((corner) => `CBMR:hearth#${corner}/28/28`),
  "CBME:swarm#100/150/120/80",
  "CBMR:spirit#154/30/12/12",
].join("\n");

export const lanternsConfig = z.strictObject({
  mode: z
    .enum(["alone", "teams"])
    .default("alone")
    .meta({
      title: "Sides",
      notes: { alone: "Each for themselves", teams: "Two teams share their hearths" },
    }),
  ...arenaSettings("Orchard", FIELD),
  minutes: z.int().min(1).max(60).default(USUAL_MINUTES).meta({ title: "Minutes", group: "More" }),
  seed: seedSetting.meta({ ...seedSetting.meta(), group: "More" }),
});
export type LanternsConfig = z.output<typeof lanternsConfig>;

export const TEAMS = ["amber", "blue"] as const;
export type Team = (typeof TEAMS)[number];

export const lanternsChoice = z.strictObject({
  team: z
    .enum(["any", ...TEAMS])
    .default("any")
    .meta({ title: "Team", only: { mode: ["teams"] } }),
});
export type LanternsChoice = z.output<typeof lanternsChoice>;

/** A stick that is pushed all the way. So few steps feel smooth, and seldom change, which keeps the journal small. */
export const FULL_PUSH = 4;
const axis = z.int().min(-FULL_PUSH).max(FULL_PUSH);
const button = z.int().min(0).max(1);

export const lanternsInput = z.object({ x: axis, y: axis, dash: button, shutter: button });
export type LanternsInput = z.output<typeof lanternsInput>;
