// Runs a match's rules again, away from the page: a long match, or a no-guess board, takes a while.
import "./no-eval.ts";
import { readReplay } from "../../../shared/core/replay.ts";
import { type Verdict, verifyReplay, type Witness } from "../../../shared/core/verify.ts";
import { rulesOf } from "./rules-of.ts";

async function verdictOn(data: unknown, witness: Witness | null): Promise<Verdict> {
  try {
    const replay = readReplay(data);
    const game = await rulesOf(replay.game);
    if (!game) return { status: "mismatch", place: "game", reason: "This page does not know that game." };
    return verifyReplay(game, replay, witness ?? undefined);
  } catch (error) {
    return { status: "mismatch", place: "file", reason: (error as Error).message };
  }
}

addEventListener(
  "message",
  ({ data }: MessageEvent<[unknown, Witness | null]>) =>
    void verdictOn(...data).then((verdict) => postMessage(verdict)),
);
