import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { findChromium } from "../tools/scripts/find-chromium.js";
import { HostProcess, ROOT } from "../server/testing/host-process.ts";
import { Lan, needsNamespaces } from "../server/testing/lan.ts";
import { clear, startWithBoard } from "./support/board.ts";
import { Player } from "./support/player.ts";
import { expect, test } from "./support/test.ts";

const PAREA = [process.execPath, join(ROOT, "bin/parea.js")];
const BOARD = ["......", ".*..*.", "......"];

/** Playwright speaks to Chromium through pipes, so the browser can live in another network. */
async function playerOn(scratch, machine, name) {
  const executablePath = join(scratch.folder(), "chromium");
  const script = `#!/bin/sh\nexec ${machine.enter.join(" ")} "${findChromium() ?? chromium.executablePath()}" "$@"\n`;
  writeFileSync(executablePath, script, { mode: 0o755 });
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu-compositing", "--no-proxy-server"],
  });
  scratch.defer(() => browser.close());
  return new Player(name, await browser.newPage({ viewport: { width: 1280, height: 720 } }), false);
}

test("on a LAN with no way out, a host is found by mDNS, and a match is played there and moved to a third machine", async ({
  scratch,
}) => {
  needsNamespaces((...why) => test.skip(...why));
  const lan = await Lan.make(scratch);
  const [kitchen, attic, sofa] = [
    await lan.machine("192.168.7.2"),
    await lan.machine("192.168.7.3"),
    await lan.machine("192.168.7.4"),
  ];
  const hostOn = (machine, ...flags) =>
    new HostProcess(scratch, {
      command: [...machine.enter, ...PAREA, "host"],
      flags: ["--bind", "0.0.0.0", "--port", "2567", ...flags],
    }).start();
  const first = await hostOn(kitchen, "--name", "Kitchen");
  expect((await sofa.ip("route show")).trim()).toMatch(/^192\.168\.7\.0\/24 dev wlan0 [^\n]*$/);
  await expect(sofa.ip("route get 192.0.2.1")).rejects.toThrow("Network is unreachable");

  const found = JSON.parse((await sofa.run(...PAREA, "find", "--json")).stdout);
  expect(found).toEqual([{ name: "Kitchen", url: "http://192.168.7.2:2567/" }]);
  const ada = await playerOn(scratch, sofa, "Ada");
  await ada.makeRoom(found[0].url);
  await startWithBoard(ada, BOARD);
  await clear([ada], BOARD);
  await expect(ada.page.locator(".verdict")).toHaveAttribute("data-status", "verified");
  expect([ada.errors, [...ada.hosts]]).toEqual([[], ["192.168.7.2:2567"]]);

  await test.step("the room moves to the machine's LAN address, not to its container bridge", async () => {
    await attic.addDeadEnd("docker0", "172.17.0.1/16");
    ada.expectsNetworkErrors = true;
    await ada.press("Room options");
    await ada.press("Transfer to another host…");
    await ada.page.getByLabel("I can host").check();
    await ada.press("Choose Ada");
    const link = (await ada.page.getByLabel("Command").inputValue()).split(" ").at(-1);
    await expect(hostOn(attic, "--adopt", link, "--bind", "127.0.0.1")).rejects.toThrow(
      "could not reach this host",
    );
    await hostOn(attic, "--adopt", link, "--name", "Attic");
    await ada.press("Follow into my seat");
    await expect(ada.page.getByText("Board cleared!")).toBeVisible();
    expect(ada.page.url()).toContain("http://192.168.7.3:2567/m/");
  });

  await test.step("each lobby lists the other host", async () => {
    const others = ada.page.getByRole("region", { name: "Hosts nearby" });
    await ada.page.getByRole("link", { name: "Back to the lobby" }).click();
    await others.getByRole("link", { name: "Kitchen 192.168.7.2:2567" }).click();
    await expect(others.getByRole("link")).toHaveText(["Attic192.168.7.3:2567"]);
  });
  expect([ada.errors, await first.stop()]).toEqual([[], 0]);
});
