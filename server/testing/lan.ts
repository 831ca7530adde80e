// A LAN of network namespaces on one bridge. It has no way out, and nothing of it outlives its processes.
import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { needs } from "./programs.ts";

const UNSHARE = ["unshare", "--user", "--map-root-user", "--net"];

/** As `needs`, for a system that lets this user make namespaces. */
export function needsNamespaces(skip) {
  needs(skip, "unshare", "nsenter", "ip");
  if (spawnSync(UNSHARE[0], [...UNSHARE.slice(1), "true"]).status === 0) return;
  const why = "this user may not make network namespaces";
  if (process.env.CI) throw new Error(`${why}, and CI skips nothing.`);
  console.warn(`Skipped: ${why}.`);
  skip(true, why);
}

const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };

class Machine {
  /** A process keeps the namespace alive. It speaks once it is inside, and ends when its input does. */
  static async make(scratch, unshare) {
    const holder = spawn(unshare[0], [...unshare.slice(1), "sh", "-c", "echo; exec cat"], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    scratch.defer(() => holder.stdin.end());
    await once(holder.stdout, "data");
    const machine = Object.assign(new Machine(), { pid: holder.pid });
    await machine.ip("link set lo up");
    return machine;
  }

  /** What to put before a command to run it on this machine. */
  get enter() {
    return ["nsenter", "--target", String(this.pid), "--user", "--net", "--preserve-credentials"];
  }

  run(...command) {
    return promisify(execFile)(this.enter[0], [...this.enter.slice(1), ...command], { env });
  }

  async ip(...lines) {
    let output = "";
    for (const line of lines) output += (await this.run("ip", ...line.split(" "))).stdout;
    return output;
  }

  /** A network that leads nowhere, as a container bridge's or a VPN's does for a friend. */
  addDeadEnd(name, address) {
    return this.ip(
      `link add name ${name} type veth peer name ${name}-end`,
      `address add ${address} dev ${name}`,
      `link set dev ${name}-end up`,
      `link set dev ${name} up`,
    );
  }
}

export class Lan {
  static async make(scratch) {
    const hub = await Machine.make(scratch, UNSHARE);
    await hub.ip("link add name lan type bridge mcast_snooping 0", "link set dev lan up");
    return Object.assign(new Lan(), { scratch, hub });
  }

  /** Without an address, it is not plugged in yet. */
  async machine(address) {
    const machine = await Machine.make(this.scratch, [...this.hub.enter, "unshare", "--net"]);
    if (address) await this.plugIn(machine, address);
    return machine;
  }

  async plugIn(machine, address) {
    const port = `to${machine.pid}`;
    await this.hub.ip(
      `link add name ${port} type veth peer name wlan0 netns ${machine.pid}`,
      `link set dev ${port} master lan up`,
    );
    await machine.ip(`address add ${address}/24 dev wlan0`, "link set dev wlan0 up");
    // The link's state follows a moment later, and Node lists only links that are running.
    while (!(await machine.ip("link show dev wlan0")).includes("state UP"));
  }
}
