import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { lanAddresses } from "../base/network/addresses.ts";
import { test } from "../testing/fixtures.ts";
import { HostProcess, PAREA } from "../testing/host-process.ts";
import { call, HttpRoom } from "../testing/http.ts";
import { Socket } from "../testing/socket.ts";
import { hostBanner } from "./banner.ts";

const parea = (...args) => spawnSync(PAREA[0], [PAREA[1], ...args], { encoding: "utf8" });
const serve = (port, data) => parea("serve", "--port", String(port), "--data", data);
const oneLine = (words) => expect.stringMatching(new RegExp(`^parea: [^\\n]*${words}[^\\n]*\\n$`));

test.for(["", "host", "serve"])("parea %s has --help", (command) => {
  expect(parea(...`${command} --help`.trim().split(" "))).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Usage: parea"),
  });
});

test.for([
  ["dance", "unknown command"],
  ["serve --prot 1", "unknown option"],
  ["serve --port 70000", "0 to 65535"],
  ["serve --bind \u001b[2Jwifi", "'wifi' is invalid"],
  ["serve --public-url games", "Give a URL"],
  ["serve --limit toString=1", "one of seats"],
])("bad usage %j exits 2 with one line", ([args, words]) => {
  expect(parea(...args.split(" "))).toMatchObject({ status: 2, stderr: oneLine(words) });
});

test("a taken port, a folder in use and a file in a folder's place each exit 1 with one line", async ({
  scratch,
}) => {
  const host = await new HostProcess(scratch).start();
  const file = join(scratch.folder(), "file");
  writeFileSync(file, "");
  expect(serve(host.port, scratch.folder())).toMatchObject({
    status: 1,
    stderr: oneLine(`Port ${host.port} is taken`),
  });
  expect(serve(0, host.data)).toMatchObject({ status: 1, stderr: oneLine("in use by another Parea") });
  expect(serve(0, file)).toMatchObject({ status: 1, stderr: oneLine("cannot be written") });
  expect((await call(host.url, "GET", "healthz")).status).toBe(200);
});

test("`serve` takes its flags from the environment, logs JSON, and stops cleanly on a double Ctrl-C", async ({
  scratch,
}) => {
  const env = { ...process.env, PAREA_ALLOW_HOST: "one.test, two.test" };
  const host = await new HostProcess(scratch, { command: [...PAREA, "serve"], env }).start();
  expect((await call(host.url, "GET", "healthz", { headers: { Host: "two.test" } })).status).toBe(200);
  const socket = await Socket.open(scratch, await HttpRoom.make(host.url), 0);

  host.child.kill("SIGINT");
  expect(await socket.next("bye")).toMatchObject({
    code: "unavailable",
    message: "The host is stopping. Every move is saved.",
  });
  expect(await host.stop("SIGINT")).toBe(0);
  const logged = host.stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).msg);
  expect(logged).toEqual(["listening", "room made", "stopping", "stopped"]);
  expect(existsSync(join(host.data, "parea.sqlite-wal"))).toBe(false);
});

test("the banner lists the addresses, the LAN's before those of containers and VPNs", () => {
  const v4 = (address, internal = false) => [{ family: "IPv4", address, internal }];
  const addresses = lanAddresses({
    lo: v4("127.0.0.1", true),
    docker0: v4("172.17.0.1"),
    tailscale0: v4("100.64.0.3"),
    wlan0: [...v4("192.168.1.20"), { family: "IPv6", address: "fe80::1", internal: false }],
  });
  expect(addresses).toEqual(["192.168.1.20", "100.64.0.3"]);
  const banner = hostBanner("Parea", "http://127.0.0.1:2567/", ["http://192.168.1.20:2567/"], "data");
  expect(banner).toMatch(
    /On this machine: +http:\/\/127.*For your friends: http:\/\/192\.168\.1\.20:2567\/.*█/s,
  );
});
