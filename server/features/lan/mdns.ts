import { randomBytes } from "node:crypto";
import type { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import Bonjour from "bonjour-service";
import type { OtherHost } from "../../../shared/core/protocol.ts";
import { cleanText, excerpt } from "../../../shared/core/text.ts";
import { isIn, type Network, urlOf } from "../../base/network/addresses.ts";

const TYPE = "parea";
const MOST_HOSTS = 100;
/** Wi-Fi drops multicast packets freely, so each look asks more than once. */
const QUERIES = 3;
export const NAME_LENGTH = 48;

export interface Announcement {
  name: string;
  port: number;
}

/** mDNS as `_parea._tcp`, with a socket for each network: a LAN with no router has no default route to send by. */
export class Mdns {
  readonly #id = randomBytes(4).toString("hex");
  readonly #announcement: Announcement | null;
  readonly #onError: (error: unknown) => void;
  readonly #responders = new Map<string, Bonjour>();
  #networks: Network[] = [];

  constructor(announcement: Announcement | null, onError: (error: unknown) => void) {
    this.#announcement = announcement;
    this.#onError = onError;
  }

  get hasNetwork(): boolean {
    return this.#networks.length > 0;
  }

  /** Joins these networks, best first, and leaves all others with a goodbye. */
  async use(networks: Network[]): Promise<void> {
    this.#networks = networks;
    for (const { address } of networks) {
      if (!this.#responders.has(address)) this.#responders.set(address, this.#join(address));
    }
    const left = [...this.#responders].filter(
      ([address]) => !networks.some((one) => one.address === address),
    );
    await Promise.all(
      left.map(([address, responder]) => {
        this.#responders.delete(address);
        return new Promise((resolve) => responder.unpublishAll(() => responder.destroy(resolve)));
      }),
    );
  }

  /** The other hosts that answer within that time. Nothing is kept, so one that has crashed is not listed. */
  async look(ms: number): Promise<OtherHost[]> {
    const found = new Map<string, OtherHost & { rank: number }>();
    const note = ({ name: instance, port, referer, txt }: Bonjour.Service): void => {
      const { id = instance, name = instance } = (txt ?? {}) as Record<string, string | undefined>;
      // The packet's own source is on a network that we share, and cannot send players to a third party's name.
      const address = referer?.address ?? "";
      const rank = this.#networks.findIndex((network) => isIn(network, address));
      const isBetter = rank < (found.get(id)?.rank ?? (found.size < MOST_HOSTS ? Infinity : 0));
      if (id === this.#id || rank < 0 || !port || !isBetter) return;
      found.set(id, {
        name: excerpt(cleanText(name), NAME_LENGTH) || address,
        url: urlOf(address, port),
        rank,
      });
    };
    const browsers = [...this.#responders.values()].map((responder) => responder.find({ type: TYPE }, note));
    for (let query = 1; query <= QUERIES; query++) {
      await sleep(ms / QUERIES);
      for (const browser of browsers) {
        if (query < QUERIES) browser.update();
        else browser.stop();
      }
    }
    return [...found.values()]
      .map(({ name, url }) => ({ name, url }))
      .sort((a, b) => a.name.localeCompare(b.name) || a.url.localeCompare(b.url));
  }

  #join(address: string): Bonjour {
    // These options go through to multicast-dns, though the types do not say so.
    const responder = new Bonjour({ interface: address, bind: "0.0.0.0" } as object, this.#onError);
    this.#guard((responder as unknown as { server: { mdns: EventEmitter } }).server.mdns);
    if (!this.#announcement) return responder;

    const { name, port } = this.#announcement;
    // Each network gets a name of its own. A probe for a shared one would hear this host's own answer, and withdraw.
    const label = `parea-${this.#id}-${address.replaceAll(".", "-")}`;
    const service = responder.publish({
      type: TYPE,
      name: label,
      host: `${label}.local`,
      port,
      txt: { id: this.#id, name, path: "/" },
    });
    // The library would give every address of the machine on every network, containers' and all.
    const records = service.records.bind(service);
    service.records = () =>
      records().filter(({ type, data }) => (type !== "A" && type !== "AAAA") || data === address);
    return responder;
  }

  /** The library lets a busy port, or a packet that it cannot make sense of, end the process. */
  #guard(socket: EventEmitter): void {
    const emit = socket.on("error", this.#onError).emit.bind(socket);
    socket.emit = (event: string, ...args: unknown[]) => {
      try {
        return emit(event, ...args);
      } catch (error) {
        this.#onError(error);
        return true;
      }
    };
  }
}
