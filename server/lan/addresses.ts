import { type NetworkInterfaceInfo, networkInterfaces } from "node:os";

/** Containers, virtual machines and VPNs, which a friend's phone is unlikely to reach. */
const VIRTUAL =
  /^(?:docker|br-|veth|virbr|vbox|vmnet|vmware|virtualbox|lxc|lxd|cni|podman|tun|tap|utun|wg|tailscale|zt|ppp)|wsl|hyper-v|vpn/i;

function rank(name: string, address: string): number {
  const likely = [/^192\.168\./, /^10\./, /^172\.(?:1[6-9]|2\d|3[01])\./].findIndex((range) =>
    range.test(address),
  );
  return (VIRTUAL.test(name) ? 10 : 0) + (likely >= 0 ? likely : address.startsWith("169.254.") ? 20 : 3);
}

/** This machine's IPv4 addresses, the one most likely to be the LAN's first. */
export function lanAddresses(
  interfaces: NodeJS.Dict<NetworkInterfaceInfo[]> = networkInterfaces(),
): string[] {
  return Object.entries(interfaces)
    .flatMap(([name, infos = []]) =>
      infos
        .filter((info) => info.family === "IPv4" && !info.internal)
        .map(({ address }) => ({ name, address })),
    )
    .sort((a, b) => rank(a.name, a.address) - rank(b.name, b.address))
    .map(({ address }) => address);
}

export function isWildcard(bind: string): boolean {
  return bind === "0.0.0.0" || bind === "::";
}

export function isLoopback(bind: string): boolean {
  return bind === "localhost" || bind === "::1" || bind.startsWith("127.");
}

export function urlOf(address: string, port: number): string {
  return `http://${address.includes(":") ? `[${address}]` : address}:${port}/`;
}

/** Where other devices can reach a server that listens there. */
export function reachableUrls(bind: string, port: number): string[] {
  const addresses = isWildcard(bind) ? lanAddresses() : isLoopback(bind) ? [] : [bind];
  return addresses.map((address) => urlOf(address, port));
}
