// The receiver's side of a transfer: check versions, fence the sender, copy, have it release the room, activate.
import { setTimeout as sleep } from "node:timers/promises";
import { z, type ZodType } from "zod";
import { displayCode } from "../../../shared/core/invite-code.ts";
import { excerpt } from "../../../shared/core/text.ts";
import { Failure, messageOf } from "../../base/failure.ts";
import { askPeer, PeerFailure } from "../../base/network/peer.ts";
import { packageVersion } from "../../base/package-files.ts";
import { newToken } from "../../rooms/identity.ts";
import type { Services } from "../../rooms/services.ts";
import { isVacated } from "../../store/store.ts";
import { Inspection, type Inspector } from "./inspection.ts";
import type { Link } from "./link.ts";
import type { Arrival, TransferQueries } from "./queries.ts";
import {
  TRANSFER_PROTOCOL,
  type Offer,
  offerSchema,
  pageSchema,
  parcelSchema,
  protocolSchema,
  type Step,
} from "./wire.ts";

const RETRY_AFTER_MS = [200, 1000, 2000];
const TRY_AGAIN = "Try the same link again, on this host and with the same data, to go on.";

export interface Receiver {
  services: Inspector & Pick<Services, "store" | "entropy">;
  transfers: TransferQueries;
  /** Where that sender's players can reach this host, best first. Throws if they cannot. */
  addresses(sender: URL): [string, ...string[]];
  signal: AbortSignal;
  progress(entries: number, of: number): void;
}

/** Pulls a room to this host, from wherever an earlier try stopped. Gives the address that players are sent to. */
export async function adopt(receiver: Receiver, link: Link): Promise<string> {
  const { store, entropy } = receiver.services;
  const to = addressFor(receiver, link);
  const [room, earlier] = await Promise.all([
    store.readRoom(link.code),
    receiver.transfers.readArrival(link.code),
  ]);
  const known = earlier?.key === link.key ? { ...earlier, sender: link.sender } : null;
  if (known?.stage === "done") {
    if (isVacated(room))
      throw new Failure("That link has been used, and the room is not here. Go on without it.");
    return to;
  }
  if (!isVacated(room))
    throw new Failure(`This host has a room ${displayCode(link.code)} already, so it cannot take that one.`);
  if (known?.stage === "copied") return activate(receiver, known, to);

  const fresh: Arrival = {
    ...link,
    claim: known?.claim ?? newToken(entropy),
    attempt: `~${newToken(entropy)}`,
    stage: "copying",
  };
  const offer = await check(receiver, fresh);
  // The claim is on disk before the sender hears of it, or a crash here would leave a fence that nobody holds.
  const arrival = await receiver.transfers.begin(fresh);
  if (arrival.stage === "copying") await copy(receiver, arrival);
  return activate(receiver, arrival, addressFor(receiver, link, offer.seenAs));
}

/** Ends a transfer whose room is wholly here. Only the sender knows whether it was called off meanwhile. */
async function activate(receiver: Receiver, arrival: Arrival, to: string): Promise<string> {
  const { transfers } = receiver;
  try {
    await ask(receiver, arrival, "release", z.unknown(), { to });
  } catch (error) {
    if (!(error instanceof PeerFailure && error.code === "bad-link")) {
      throw new Failure(
        `${messageOf(error)} The room is copied, but this host must hear from the old one before play goes on. ${TRY_AGAIN}`,
      );
    }
    await transfers.conclude(arrival, { stage: "gone", to: arrival.sender, link: null });
    throw error;
  }
  await transfers.conclude(arrival, null);
  return to;
}

/** The address by which the sender was reached is likely to serve its players too. */
function addressFor(receiver: Receiver, { sender }: Link, seenAs?: string): string {
  const addresses = receiver.addresses(new URL(sender));
  return addresses.find((address) => new URL(address).hostname === seenAs) ?? addresses[0];
}

/** Changes nothing on either side, so after a refusal here play goes on and the link is still good. */
async function check(receiver: Receiver, arrival: Arrival): Promise<Offer> {
  const { games, limits, store } = receiver.services;
  const reply = await ask(receiver, arrival, "check", protocolSchema.loose());
  const advice = `That host runs Parea ${reply.release} and this one ${packageVersion()}; use the same release on both.`;
  const offer = reply.protocol === TRANSFER_PROTOCOL ? offerSchema.safeParse(reply).data : undefined;
  if (!offer) throw new Failure(`The two hosts move rooms in different ways. ${advice}`);
  const game = games.find(({ id }) => id === offer.game);
  if (!game) throw new Failure(`This host has no game "${excerpt(offer.game)}". ${advice}`);
  if (game.version !== offer.rules) {
    throw new Failure(
      `The rules of ${game.title} are at version ${offer.rules} there and ${game.version} here. ${advice}`,
    );
  }
  const needs = { journalEntries: offer.entries, seats: offer.seats, storedBytes: await store.size() };
  for (const [name, need] of Object.entries(needs)) {
    const limit = limits[name as keyof typeof needs];
    if (need > limit)
      throw new Failure(`The room does not fit this host's limit ${name}=${limit}. Raise it with --limit.`);
  }
  return offer;
}

async function copy(receiver: Receiver, arrival: Arrival): Promise<void> {
  const { store, limits } = receiver.services;
  try {
    const sent = await ask(receiver, arrival, "fence", parcelSchema);
    const inspection = new Inspection(receiver.services, sent);
    while (inspection.seq < sent.entries) {
      const page = await ask(receiver, arrival, "journal", pageSchema, { after: inspection.seq });
      await inspection.take(page);
      if ((await store.size()) > limits.storedBytes)
        throw new Error(`it is over this host's limit of ${limits.storedBytes} stored bytes`);
      if (!(await receiver.transfers.append(arrival, page))) break;
      receiver.progress(inspection.seq, sent.entries);
    }
    if (await receiver.transfers.settle(arrival, inspection.parcel(arrival.code))) return;
    throw new Error("its code or its match's id belongs to another room here");
  } catch (error) {
    await receiver.transfers.discard(arrival);
    const { attempt } = (await receiver.transfers.readArrival(arrival.code)) ?? arrival;
    if (attempt !== arrival.attempt)
      throw new Failure("Another process with this database is adopting the room.");
    if (error instanceof PeerFailure && error.isPassing) {
      throw new Failure(`${error.message} ${TRY_AGAIN} Or have the leader call the transfer off.`);
    }
    const isBack = await ask(receiver, arrival, "abandon", z.unknown()).then(
      () => true,
      () => false,
    );
    const cause =
      error instanceof PeerFailure
        ? error.message
        : `The room cannot be taken in: ${messageOf(error).replace(/\.$/, "")}.`;
    throw new Failure(isBack ? `${cause} Play goes on at the old host.` : cause);
  }
}

async function ask<T>(
  { signal }: Receiver,
  { sender, code, key, claim }: Arrival,
  step: Step,
  reply: ZodType<T>,
  body: object = {},
): Promise<T> {
  const url = new URL(`api/matches/${code}/hosting/${step}`, sender);
  for (let tries = 0; ; tries++) {
    try {
      return await askPeer(url, { key, body: { ...body, claim }, reply, signal });
    } catch (error) {
      const pause = RETRY_AFTER_MS[tries];
      if (!(error instanceof PeerFailure && error.isPassing) || pause === undefined || signal.aborted)
        throw error;
      await sleep(pause);
    }
  }
}
