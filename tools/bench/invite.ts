// A guest with an empty cache opens an invite to Minesweeper, and plays as soon as the page lets them.
import { setTimeout } from "node:timers/promises";
import type { Browser, Page } from "@playwright/test";
import { Api } from "../../client/net/api.ts";
import type { MatchReport } from "../../shared/core/protocol.ts";

/** Half of it passes each way, on a link that the caller puts before the host. */
export const ROUND_TRIP_MS = 150;
const BYTES_A_SECOND = { down: 1_600_000 / 8, up: 750_000 / 8 };
const CPU_SLOWDOWN = 4;
const POLL_MS = 50;

/** The board has been laid out and drawn. */
export const HAS_BOARD = `document.querySelector(".board")?.style.getPropertyValue("--unit")`;
const HAS_OPEN_CELL = String.raw`/\d/.test(document.querySelector(".board-text").textContent.split("\n\n")[0])`;

/** A locator would look again only every half second. */
const until = (page: Page, test: string): Promise<unknown> =>
  page.waitForFunction(test, null, { polling: 10 });

export async function newPhone(browser: Browser): Promise<Page> {
  const page = await browser.newPage({
    bypassCSP: true,
    viewport: { width: 390, height: 844 },
    hasTouch: true,
  });
  page.setDefaultTimeout(120_000);
  return page;
}

/** Chromium's own latency would spare the socket's messages, so it limits only the rate. */
export async function slowDown(page: Page): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 0,
    downloadThroughput: BYTES_A_SECOND.down,
    uploadThroughput: BYTES_A_SECOND.up,
  });
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
}

/**
 * A leader makes a room at `hostUrl`, and starts as soon as the guest, who comes by `guestUrl`, has a seat.
 * Gives the time at which the guest opened the invite, once they see the board.
 */
export async function followInvite(page: Page, hostUrl: string, guestUrl: string): Promise<number> {
  const api = new Api(hostUrl);
  const { code } = await api.post<{ code: string }>("matches", { game: "mines" });
  const { token } = await api.post<{ token: string }>(`matches/${code}/seats`, { name: "Leader" });
  const lead = async (): Promise<void> => {
    while ((await api.get<MatchReport>(`matches/${code}`, token)).seats.length < 2) await setTimeout(POLL_MS);
    await api.post(`matches/${code}/start`, {}, token);
  };
  const join = async (): Promise<void> => {
    await page.goto(`${guestUrl}m/${code}`, { waitUntil: "commit" });
    await until(page, `document.activeElement?.matches("form input")`);
    await page.keyboard.insertText("Guest");
    await page.keyboard.press("Enter");
    await until(page, HAS_BOARD);
  };
  const opened = performance.now();
  await Promise.all([lead(), join()]);
  return opened;
}

/** Taps the middle of the screen, and waits for the host's answer. */
export async function makeFirstMove(page: Page): Promise<void> {
  await page.touchscreen.tap(195, 422);
  await until(page, HAS_OPEN_CELL);
}
