import { randomBytes } from "node:crypto";
import { mkdir, readFile, rename } from "node:fs/promises";
import { dirname } from "node:path";
import type { Move, Rejection } from "../../../shared/core/game.ts";
import { LocalRoom } from "../../../shared/core/local-room.ts";
import { Match } from "../../../shared/core/match.ts";
import { readReplay, type Replay, REPLAY_FORMAT } from "../../../shared/core/replay.ts";
import { commitmentTo, matchSeed, SECRET_BYTES } from "../../../shared/core/seed.ts";
import type { QuestConfig } from "../../../shared/games/quest/config.ts";
import { quest } from "../../../shared/games/quest/game.ts";
import type { Party } from "../../../shared/games/quest/party.ts";
import type { QuestState } from "../../../shared/games/quest/rules/state.ts";
import { Failure, messageOf } from "../../base/failure.ts";
import { fileFailure, writeAtomically } from "../../base/terminal/files.ts";

const SEAT = 0;

/** A quest for one seat that is saved after every move. The file is a replay, so it needs no format of its own. */
export class SavedQuest {
  readonly #path: string;
  readonly #replay: Replay;
  readonly #room: LocalRoom<QuestState>;

  private constructor(path: string, replay: Replay) {
    this.#path = path;
    this.#replay = replay;
    const match = new Match<QuestState>(
      quest,
      replay.config,
      matchSeed(replay.config, replay.secret, replay.nonces),
    );
    for (const entry of replay.entries) match.restore(entry);
    this.#room = new LocalRoom(match, [{ seat: SEAT, presence: "here" }], {
      play(input, seat, time) {
        const step = match.play(input, seat, time);
        if ("entry" in step) replay.entries.push(step.entry);
        return step;
      },
    });
  }

  static async open(path: string): Promise<SavedQuest | null> {
    try {
      return new SavedQuest(path, readReplay(JSON.parse(await readFile(path, "utf8"))));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return null;
      throw new Failure(
        `The saved quest ${path} cannot be read (${messageOf(error)}). Move it away to start afresh.`,
      );
    }
  }

  /** An earlier quest is not lost: its file gets the time in its name. */
  static async start(path: string, config: QuestConfig): Promise<SavedQuest> {
    try {
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      await rename(path, path.replace(/\.json$/, `-${Date.now()}.json`));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw fileFailure(path, "written", error);
    }
    const secret = randomBytes(SECRET_BYTES).toString("hex");
    const head = { format: REPLAY_FORMAT, game: quest.id, config, commitment: commitmentTo(secret), secret };
    const saved = new SavedQuest(path, {
      ...head,
      nonces: [],
      seats: [{ seat: SEAT, name: "Player" }],
      entries: [],
    });
    saved.#room.start();
    await saved.#save();
    return saved;
  }

  get party(): Party {
    return this.#room.match.state.party;
  }

  async play(action: Move): Promise<Rejection | null> {
    const rejection = this.#room.play(action, SEAT);
    if (!rejection) await this.#save();
    return rejection;
  }

  async #save(): Promise<void> {
    this.#room.catchUp();
    await writeAtomically(this.#path, JSON.stringify(this.#replay));
  }
}
