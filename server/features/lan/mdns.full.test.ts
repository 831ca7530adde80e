// Every multicast packet here stays inside the test's own network namespaces.
import { expect } from "vitest";
import { test as base } from "../../testing/fixtures.ts";
import { HostProcess, PAREA } from "../../testing/host-process.ts";
import { Lan, needsNamespaces } from "../../testing/lan.ts";

const test = base.extend({
  async lan({ scratch, skip }, use) {
    needsNamespaces(skip);
    await use(await Lan.make(scratch));
  },
});

function hostOn(lan, machine, flags, topology = "host") {
  const command = [...machine.enter, ...PAREA, topology];
  return new HostProcess(lan.scratch, {
    command,
    flags: ["--bind", "0.0.0.0", "--port", "2567", ...flags],
  }).start();
}

const find = async (machine) =>
  JSON.parse((await machine.run(...PAREA, "find", "--json", "--wait", "1")).stdout);
const finds = (machine, hosts) => expect.poll(() => find(machine)).toEqual(hosts);

async function neighboursOf(machine) {
  const script = `console.log(await (await fetch("http://127.0.0.1:2567/api/neighbours")).text())`;
  return JSON.parse((await machine.run(process.execPath, "--input-type=module", "-e", script)).stdout);
}

test("hosts are found at their LAN addresses, by `find` and by each other, until they go", async ({
  lan,
}) => {
  const [kitchen, attic, guest] = [
    await lan.machine(),
    await lan.machine("10.7.0.3"),
    await lan.machine("10.7.0.4"),
  ];
  await kitchen.addDeadEnd("docker0", "192.168.49.1/24");
  await kitchen.addDeadEnd("wg0", "192.168.200.2/24");
  await kitchen.ip("route add default dev wg0");
  await lan.plugIn(kitchen, "10.7.0.2");
  const first = await hostOn(lan, kitchen, ["--name", "Κουζίνα \u001b[2J<b>"]);
  const second = await hostOn(lan, attic, ["--name", "Attic"]);
  const both = [
    { name: "Attic", url: "http://10.7.0.3:2567/" },
    { name: "Κουζίνα <b>", url: "http://10.7.0.2:2567/" },
  ];

  await finds(guest, both);
  await finds(kitchen, both);
  expect((await guest.run(...PAREA, "find")).stdout).toBe(
    "http://10.7.0.3:2567/  Attic\nhttp://10.7.0.2:2567/  Κουζίνα <b>\n",
  );
  expect(first.stdout.match(/(?<=For your friends: ).*/g)).toEqual([
    "http://10.7.0.2:2567/",
    "http://192.168.200.2:2567/",
  ]);
  await expect.poll(() => neighboursOf(attic)).toEqual([both[1]]);
  await expect.poll(() => neighboursOf(kitchen)).toEqual([both[0]]);

  await second.stop("SIGKILL");
  await expect.poll(() => neighboursOf(kitchen)).toEqual([]);
  expect(await first.stop()).toBe(0);
  expect(first.stderr).not.toContain("mDNS");
  expect(first.stdout, "its networks' announcements do not clash").not.toContain("already in use");
  expect(await guest.run(...PAREA, "find")).toEqual({
    stdout: "",
    stderr: expect.stringContaining("No host answered"),
  });
});

test("a host that joins a network later is found there", async ({ lan }) => {
  const [laptop, guest] = [await lan.machine(), await lan.machine("10.7.0.4")];
  await hostOn(lan, laptop, ["--name", "Laptop"]);
  await expect(find(laptop)).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining("on no network"),
  });
  await lan.plugIn(laptop, "10.7.0.2");
  await finds(guest, [{ name: "Laptop", url: "http://10.7.0.2:2567/" }]);
});

test.for([
  ["a host on loopback", ["--bind", "127.0.0.1"], "host"],
  ["a host with --no-announce", ["--no-announce"], "host"],
  ["a server", [], "serve"],
])("%s opens no UDP socket", async ([, flags, topology], { lan }) => {
  const machine = await lan.machine("10.7.0.2");
  await hostOn(lan, machine, flags, topology);
  expect(await neighboursOf(machine)).toEqual([]);
  const { stdout } = await machine.run("cat", "/proc/net/udp", "/proc/net/igmp");
  // 5353 and 224.0.0.251, as the kernel writes them.
  expect(stdout).not.toMatch(/:14E9 |FB0000E0/);
});

test("odd packets do not stop a host, nor does a port that is taken", async ({ scratch, lan }) => {
  const [laptop, guest] = [await lan.machine("10.7.0.2"), await lan.machine("10.7.0.4")];
  const host = await hostOn(lan, laptop, ["--name", "Laptop"]);
  const noise = `
    const socket = require("node:dgram").createSocket("udp4");
    const name = (text) => [...text.split(".").flatMap((part) => [part.length, ...Buffer.from(part)]), 0];
    const record = (owner, type, data) => [...name(owner), 0, type, 0, 1, 0, 0, 0, 9, 0, data.length, ...data];
    const answer = (instance, txt) => [0, 0, 132, 0, 0, 0, 0, 3, 0, 0, 0, 0,
      ...record("_parea._tcp.local", 12, name(instance)),
      ...record(instance, 33, [0, 0, 0, 0, 0, 80, ...name("example.org")]),
      ...record(instance, 16, [txt.length, ...Buffer.from(txt)])];
    const packets = [[255, 255, 255], answer("x", "=="), answer("Odd._parea._tcp.local", "name=\\x1b[2JOdd")];
    socket.bind(5353, () => setInterval(() => packets.forEach((bytes) => socket.send(Buffer.from(bytes), 5353, "10.7.0.2")), 50));
    process.stdin.on("end", process.exit).resume();`;
  const sender = guest.run(process.execPath, "-e", noise);
  scratch.defer(() => (sender.child.stdin.end(), sender));
  await expect.poll(() => neighboursOf(laptop)).toContainEqual({ name: "Odd", url: "http://10.7.0.4:80/" });
  expect(await host.stop()).toBe(0);

  const crowded = await hostOn(lan, guest, []);
  await expect.poll(() => crowded.stderr).toContain("mDNS failed");
  expect(await neighboursOf(guest)).toEqual([]);
  await expect(find(guest)).rejects.toMatchObject({ code: 1, stderr: expect.stringContaining("EADDRINUSE") });
  expect(await crowded.stop()).toBe(0);
});
