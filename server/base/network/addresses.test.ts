import { expect, test } from "vitest";
import { addressesFor, lanAddresses } from "./addresses.ts";

const v4 = (address, mac = "a4:83:e7:00:00:01") => [{ family: "IPv4", address, mac, internal: false }];
const TUNNEL = "00:00:00:00:00:00";

test.for([
  [
    "Linux",
    {
      docker0: v4("172.17.0.1"),
      "br-3f2a9c0d11ab": v4("192.168.49.1"),
      virbr0: v4("192.168.122.1"),
      work: v4("192.168.200.2", TUNNEL),
      wlp3s0: v4("10.20.0.7"),
    },
    ["10.20.0.7", "192.168.200.2"],
  ],
  [
    "macOS",
    { bridge100: v4("192.168.64.1"), utun3: v4("10.8.0.2"), en5: v4("169.254.3.4"), en0: v4("172.20.10.2") },
    ["172.20.10.2", "10.8.0.2", "169.254.3.4"],
  ],
  [
    "Windows",
    {
      "Ethernet 3": v4("192.168.56.1", "0a:00:27:00:00:05"),
      "vEthernet (WSL)": v4("172.28.0.1"),
      "ZeroTier One": v4("192.168.191.4"),
      "vEthernet (External)": v4("10.0.0.9"),
    },
    ["10.0.0.9", "192.168.191.4"],
  ],
  [
    "a campus with public addresses",
    { tun0: v4("10.8.0.2"), "br-lan": v4("198.51.100.4") },
    ["198.51.100.4", "10.8.0.2"],
  ],
  ["a container", { eth0: v4("172.17.0.2", "02:42:ac:11:00:02") }, ["172.17.0.2"]],
  ["a machine with only a virtual network", { virbr0: v4("192.168.122.1") }, ["192.168.122.1"]],
])("on %s the LAN's address comes first, and inner networks are left out", ([, interfaces, addresses]) => {
  expect(lanAddresses(interfaces)).toEqual(addresses);
});

test("a loopback address is given only to a host on loopback", () => {
  expect(addressesFor(new URL("http://localhost:1/"), [], "0.0.0.0", 7)).toEqual(["http://127.0.0.1:7/"]);
  for (const other of ["http://192.0.2.1/", "http://127.example.org/"]) {
    expect(() => addressesFor(new URL(other), [], "127.0.0.1", 7)).toThrow("--bind or --public-url");
  }
});
