// The sender's side of a transfer. It only answers: the receiver pulls, and may repeat any step.
import type { Request } from "express";
import type { ZodType } from "zod";
import { type Refusal, refusal } from "../../../shared/core/refusal.ts";
import { packageVersion } from "../../base/package-files.ts";
import { noSuchRoom } from "../../cluster/rooms.ts";
import { addressOf, anyone, route, type Route, tokenOf } from "../../http/route.ts";
import { hashToken } from "../../rooms/identity.ts";
import { gameNamed } from "../../rooms/services.ts";
import type { StoredEntry, Transfer, UsedLink, WholeRoom } from "../../store/store.ts";
import type { FeatureContext } from "../feature.ts";
import type { TransferQueries } from "./queries.ts";
import { fence } from "./room-commands.ts";
import type { StoredRooms } from "./stored-rooms.ts";
import {
  claimSchema,
  journalSchema,
  TRANSFER_PROTOCOL,
  type Offer,
  parcelSchema,
  releaseSchema,
  type Step,
} from "./wire.ts";

const PAGE_ENTRIES = 2000;
const PAGE_CHARACTERS = 4_000_000;

/** A room whose link the request holds, and has not lost to another receiver. */
interface Held {
  request: Request;
  code: string;
  stage: Transfer["stage"];
  link: UsedLink;
}

const used = (): Refusal => refusal("bad-link", "That link has been used. A link works once.");
const voided = (): Refusal =>
  refusal("bad-link", "That link does not work: it is mistyped or used, or its transfer was called off.");

export function senderRoutes(
  { services, rooms }: FeatureContext,
  stored: StoredRooms,
  transfers: TransferQueries,
): Route[] {
  const { store, log } = services;

  async function held(request: Request, link: UsedLink): Promise<Held> {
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
    return { request, code: room.code, stage: move.stage, link };
  }

  /** Asks again after the read, so that what was read is of a room which stood still. */
  async function whileFenced<T>({ request, link }: Held, read: () => Promise<T>): Promise<T> {
    const value = await read();
    const { stage } = await held(request, link);
    if (stage === "fenced") return value;
    throw stage === "gone" ? used() : refusal("wrong-phase", "The room must be fenced first.");
  }

  async function parcelOf(code: string): Promise<WholeRoom & { entries: number }> {
    const parcel = await transfers.readParcel(code);
    if (!parcel) throw noSuchRoom();
    return parcel;
  }

  /** The link is its key, as the bearer token, and the receiver's claim, which is in the body. */
  function step<Body extends { claim: string }>(
    name: Step,
    body: ZodType<Body>,
    answer: (room: Held, body: Body) => Promise<unknown>,
  ): Route {
    return route({
      at: `POST /api/matches/:code/hosting/${name}`,
      caller: anyone,
      body,
      async handle({ body: sent, request }) {
        const link = { keyHash: hashToken(tokenOf(request) ?? ""), claimHash: hashToken(sent.claim) };
        return answer(await held(request, link), sent);
      },
    });
  }

  return [
    step("check", claimSchema, async ({ code, stage, request }): Promise<Offer> => {
      if (stage === "gone") throw used();
      const { room, match, entries } = await parcelOf(code);
      return {
        protocol: TRANSFER_PROTOCOL,
        release: packageVersion(),
        game: match.game,
        rules: gameNamed(services, match.game).version,
        seats: room.seats.length,
        entries,
        seenAs: addressOf(request),
      };
    }),

    step("fence", claimSchema, async (room) => {
      if (room.stage === "invited") {
        await (await rooms.find(room.code)).run((draft) => fence(draft, room.link));
        log.info("room fenced for a transfer");
      }
      return whileFenced(room, async () => parcelSchema.parse(await parcelOf(room.code)));
    }),

    step("journal", journalSchema, (room, { after }) =>
      whileFenced(room, async () => {
        const { match } = await parcelOf(room.code);
        return firstOf(await store.readEntries(match.id, after, PAGE_ENTRIES));
      }),
    ),

    // The one step that cannot be undone. From here on only the holder of the claim can go on.
    step("release", releaseSchema, async ({ code, link, request }, { to }) => {
      if (await transfers.endFence(code, link, { stage: "gone", to, link }))
        log.info("room transferred to another host");
      if ((await held(request, link)).stage !== "gone")
        throw refusal("wrong-phase", "The room must be fenced first.");
    }),

    step("abandon", claimSchema, async ({ code, link }) => {
      await transfers.endFence(code, link, null);
    }),
  ];
}

/** As many entries as make an answer of a fair size, and at least one. */
function firstOf(entries: StoredEntry[]): StoredEntry[] {
  let size = 0;
  const end = entries.findIndex((entry) => (size += JSON.stringify(entry).length) > PAGE_CHARACTERS);
  return end < 0 ? entries : entries.slice(0, Math.max(1, end));
}
