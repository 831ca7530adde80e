import { BlockList } from "node:net";
import { type NetworkInterfaceInfo, networkInterfaces } from "node:os";
import { Failure } from "../failure.ts";

/** Networks inside this machine, of containers and virtual machines. */
const INNER_NAME =
  /^(?:docker|br-[0-9a-f]{6}|bridge1\d\d|veth(?!ernet)|virbr|vbox|vmnet|vmenet|vmware|virtualbox|lxc|lxd|incus|cni|flannel|cali|kube|podman|mpqemu)|wsl|hyper-v|default switch/i;
/** Docker, VirtualBox and VMware give their own side of a network these. Windows may call it just "Ethernet 3". */
const INNER_MAC = /^(?:02:42:|0a:00:27:|00:50:56:c0:)/i;
const VPN_NAME =
  /^(?:tun|tap|utun|wg|zt|feth|ppp|ipsec|gpd|cscotun|nordlynx|proton|ham)|vpn|tailscale|zerotier|wireguard|hamachi/i;
/** A tunnel has no hardware address. */
const NO_MAC = "00:00:00:00:00:00";
/** In the order in which homes and schools use them. */
const PRIVATE_RANGES = [/^192\.168\./, /^10\./, /^172\.(?:1[6-9]|2\d|3[01])\./];
const SELF_ASSIGNED = /^169\.254\./;

const KINDS = ["lan", "vpn", "self-assigned", "inner"] as const;

type Interfaces = NodeJS.Dict<NetworkInterfaceInfo[]>;

export interface Network {
  address: string;
  cidr: string | null;
  kind: (typeof KINDS)[number];
}

function kindOf(name: string, { address, mac }: NetworkInterfaceInfo): Network["kind"] {
  // A container's own eth0 has Docker's MAC too, but no bridge's address, and is its only way out.
  if (INNER_NAME.test(name) || (INNER_MAC.test(mac) && address.endsWith(".1"))) return "inner";
  if (SELF_ASSIGNED.test(address)) return "self-assigned";
  return VPN_NAME.test(name) || mac === NO_MAC ? "vpn" : "lan";
}

function rank({ address, kind }: Network): number {
  const range = PRIVATE_RANGES.findIndex((pattern) => pattern.test(address));
  return KINDS.indexOf(kind) * 10 + (range < 0 ? PRIVATE_RANGES.length : range);
}

/** This machine's IPv4 networks, the one most likely to be the LAN first. */
export function networks(interfaces: Interfaces = networkInterfaces()): Network[] {
  return Object.entries(interfaces)
    .flatMap(([name, infos = []]) =>
      infos
        .filter((info) => info.family === "IPv4" && !info.internal)
        .map((info) => ({ address: info.address, cidr: info.cidr, kind: kindOf(name, info) })),
    )
    .sort((a, b) => rank(a) - rank(b));
}

/** The addresses to show to friends: none of a container's or a virtual machine's, unless there is no other. */
export function lanAddresses(interfaces?: Interfaces): string[] {
  const all = networks(interfaces);
  const outer = all.filter(({ kind }) => kind !== "inner");
  return (outer.length > 0 ? outer : all).map(({ address }) => address);
}

export function isIn({ cidr }: Network, address: string): boolean {
  const [net, bits] = cidr?.split("/") ?? [];
  if (net === undefined) return false;
  const subnet = new BlockList();
  subnet.addSubnet(net, Number(bits));
  return subnet.check(address);
}

export function isWildcard(bind: string): boolean {
  return bind === "0.0.0.0" || bind === "::";
}

export function isLoopback(host: string): boolean {
  return /^(?:localhost|\[?::1\]?|(?:::ffff:)?127\.[\d.]+)$/i.test(host);
}

/** Whether a host name or an address means something only on its own network. */
export function isPrivate(host: string): boolean {
  const patterns = [...PRIVATE_RANGES, SELF_ASSIGNED, /\.local$/, /^\[?f[cde][0-9a-f]{2}:/i];
  return isLoopback(host) || patterns.some((pattern) => pattern.test(host));
}

export function urlOf(address: string, port: number): string {
  return `http://${address.includes(":") ? `[${address}]` : address}:${port}/`;
}

/** Where this machine reaches a server that listens there. */
export function localUrl(bind: string, port: number): string {
  return urlOf(isWildcard(bind) ? "127.0.0.1" : bind, port);
}

/** Where other devices can reach it. */
export function reachableUrls(bind: string, port: number): string[] {
  const addresses = isWildcard(bind) ? lanAddresses() : isLoopback(bind) ? [] : [bind];
  return addresses.map((address) => urlOf(address, port));
}

/** The addresses to give to another host for its players. Loopback serves only if that host is on loopback too. */
export function addressesFor(
  other: URL,
  reachable: string[],
  bind: string,
  port: number,
): [string, ...string[]] {
  const [best, ...rest] = reachable;
  if (best !== undefined) return [best, ...rest];
  if (isLoopback(other.hostname)) return [localUrl(bind, port)];
  throw new Failure(
    `The players at ${other.host} could not reach this host. Give it a network, --bind or --public-url.`,
  );
}

/** Where this machine reaches a server that listens there. */
export function localUrlOf(bind: string, port: number): string {
  return urlOf(isWildcard(bind) ? "127.0.0.1" : bind, port);
}
