import { DRAGONS } from "./dragons.ts";
import { EXOSKELETONS } from "./exoskeletons.ts";
import { GUARDIANS } from "./guardians.ts";
import { SPIRITS } from "./spirits.ts";

export const MONSTERS = { ...DRAGONS, ...EXOSKELETONS, ...SPIRITS, ...GUARDIANS };
