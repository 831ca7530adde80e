import { Failure, messageOf } from "../../base/failure.ts";
import { networks } from "../../base/network/addresses.ts";
import { Mdns } from "./mdns.ts";
import { print, showProgress } from "../../base/terminal/output.ts";

export interface FindFlags {
  wait: number;
  json?: boolean;
}

/** `parea find`: the hosts on this machine's networks. */
export async function findHosts({ wait, json }: FindFlags): Promise<void> {
  const joined = networks();
  if (joined.length === 0) throw new Failure("This machine is on no network, so there is nowhere to look.");
  let failure: unknown;
  const mdns = new Mdns(null, (error) => (failure ??= error));
  await mdns.use(joined);
  showProgress("Looking for hosts…");
  const hosts = await mdns.look(wait * 1000);
  showProgress("");
  await mdns.use([]);

  if (hosts.length === 0 && failure !== undefined) throw new Failure(`mDNS failed: ${messageOf(failure)}`);
  if (json) return print(`${JSON.stringify(hosts)}\n`);
  if (hosts.length === 0)
    console.error(
      "No host answered. Is one running on this network, and does its firewall let UDP port 5353 in?",
    );
  const width = Math.max(0, ...hosts.map(({ url }) => url.length));
  await print(hosts.map(({ name, url }) => `${url.padEnd(width)}  ${name}\n`).join(""));
}
