// The sender's side of a move. It only answers: the receiver pulls, and may repeat any step.
import { type Request, Router } from "express";
import { parse } from "../../../shared/core/parse.ts";
import { type Refusal, refusal } from "../../../shared/core/refusal.ts";
import { addressOf, tokenOf } from "../../http/lookup.ts";
import { packageVersion } from "../../base/package-files.ts";
import type { FeatureContext } from "../feature.ts";
import { fence } from "./room-commands.ts";
import { hashToken } from "../../rooms/identity.ts";
import { noSuchRoom } from "../../cluster/rooms.ts";
import { gameNamed } from "../../rooms/services.ts";
import type { Moves, RoomMove, UsedLink } from "./queries.ts";
import type { StoredEntry } from "../../store/store.ts";
import type { StoredRooms } from "./stored-rooms.ts";
import {
  claimSchema,
  journalSchema,
  MOVE_PROTOCOL,
  type Offer,
  parcelSchema,
  releaseSchema,
  type Step,
} from "./wire.ts";

const PAGE_ENTRIES = 2000;
const PAGE_CHARACTERS = 4_000_000;

/** A room whose link the request holds, and has not lost to another receiver. */
interface Held {
  code: string;
  stage: RoomMove["stage"];
  link: UsedLink;
}

const used = (): Refusal => refusal("bad-link", "That link has been used. A link works once.");
const voided = (): Refusal =>
  refusal("bad-link", "That link does not work: it is mistyped or used, or its move was called off.");

export function senderRoutes({ services, rooms }: FeatureContext, stored: StoredRooms): Router {
  const { store, log } = services;
  const router = Router();

  async function held(request: Request): Promise<Held> {
    const link = {
      keyHash: hashToken(tokenOf(request) ?? ""),
      claimHash: hashToken(parse(claimSchema, request.body, "").claim),
    };
    const room = await stored.read(request);
    const move = room?.move;
    const known =
      move?.stage === "invited"
        ? { ...link, keyHash: move.keyHash }
        : move?.stage === "arriving"
          ? null
          : move?.link;
    if (!room || !move || known?.keyHash !== link.keyHash) {
      stored.missed(request);
      throw room ? voided() : noSuchRoom();
    }
    if (known.claimHash !== link.claimHash) throw used();
    return { code: room.code, stage: move.stage, link };
  }

  /** Asks again after the read, so that what was read is of a room which stood still. */
  async function whileFenced<T>(request: Request, read: () => Promise<T>): Promise<T> {
    const value = await read();
    const { stage } = await held(request);
    if (stage === "fenced") return value;
    throw stage === "gone" ? used() : refusal("wrong-phase", "The room must be fenced first.");
  }

  async function parcelOf(code: string): Promise<NonNullable<Awaited<ReturnType<Moves["readParcel"]>>>> {
    const parcel = await store.moves.readParcel(code);
    if (!parcel) throw noSuchRoom();
    return parcel;
  }

  function step(name: Step, answer: (room: Held, request: Request) => Promise<object>): void {
    router.post(`/api/matches/:code/hosting/${name}`, async (request, response) => {
      response.json(await answer(await held(request), request));
    });
  }

  step("check", async ({ code, stage }, request): Promise<Offer> => {
    if (stage === "gone") throw used();
    const { room, match, entries } = await parcelOf(code);
    return {
      protocol: MOVE_PROTOCOL,
      release: packageVersion(),
      game: match.game,
      rules: gameNamed(services, match.game).version,
      seats: room.seats.length,
      entries,
      seenAs: addressOf(request),
    };
  });

  step("fence", async ({ code, stage, link }, request) => {
    if (stage === "invited") {
      const room = await rooms.find(code);
      await room.run(() => fence(room, link));
      log.info("room fenced for a move");
    }
    return whileFenced(request, async () => parcelSchema.parse(await parcelOf(code)));
  });

  step("journal", ({ code }, request) =>
    whileFenced(request, async () => {
      const { after } = parse(journalSchema, request.body, "");
      return firstOf(await store.readEntries((await parcelOf(code)).match.id, after, PAGE_ENTRIES));
    }),
  );

  // The one step that cannot be undone. From here on only the holder of the claim can go on.
  step("release", async ({ code, link }, request) => {
    const { to } = parse(releaseSchema, request.body, "");
    if (await store.moves.endFence(code, link, { stage: "gone", to, link }))
      log.info("room moved to another host");
    if ((await held(request)).stage !== "gone")
      throw refusal("wrong-phase", "The room must be fenced first.");
    return {};
  });

  step("abandon", async ({ code, link }) => {
    await store.moves.endFence(code, link, null);
    return {};
  });
  return router;
}

/** As many entries as make an answer of a fair size, and at least one. */
function firstOf(entries: StoredEntry[]): StoredEntry[] {
  let size = 0;
  const end = entries.findIndex((entry) => (size += JSON.stringify(entry).length) > PAGE_CHARACTERS);
  return end < 0 ? entries : entries.slice(0, Math.max(1, end));
}
