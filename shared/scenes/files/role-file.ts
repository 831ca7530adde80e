import { name, number } from "./fields.ts";
import { Language } from "./language.ts";

export type RoleStep =
  | { kind: "speed"; speed: number }
  | { kind: "move"; x: number; y: number }
  | { kind: "animate"; animation: string }
  | { kind: "sound"; sound: string }
  | { kind: "wait"; ms: number };

export const roleLanguage = new Language<RoleStep>(
  {
    speed: ["setspeed:speed"],
    move: ["moveto:x:y"],
    animate: ["chanim:animation"],
    sound: ["playsound:sound"],
    wait: ["wait:ms"],
  },
  {
    speed: number(0, 1000),
    x: number(),
    y: number(),
    animation: name,
    sound: name,
    ms: number(0, 86_400_000),
  },
);
