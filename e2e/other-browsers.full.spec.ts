// Each game is played to a verified replay in Safari's engine, in Firefox, and with no more than Safari 16.4 has.
import { decode } from "fast-png";
import { solve } from "../server/testing/accounts.ts";
import { HttpRoom } from "../server/testing/http.ts";
import { needs } from "../server/testing/programs.ts";
import { openFirefox, openWebKit } from "./support/other-browsers.ts";
import { hurryOn } from "./support/quest.ts";
import { expect, test } from "./support/test.ts";

/** An init script. The type checker holds our own code to ES2023, but knows no ages for the DOM, and sees no library. */
function withoutLaterFeatures() {
  const later = [
    [Map, "groupBy"],
    [Object, "groupBy"],
    [Promise, "withResolvers try"],
    [String.prototype, "isWellFormed toWellFormed"],
    [
      Set.prototype,
      "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom",
    ],
    [Iterator.prototype, "map filter take drop flatMap reduce toArray forEach some every find"],
    [ArrayBuffer.prototype, "transfer"],
    [Uint8Array, "fromBase64 fromHex"],
    [Uint8Array.prototype, "toBase64 toHex"],
    [AbortSignal, "any"],
    [URL, "canParse parse"],
    [RegExp, "escape"],
    [URLSearchParams.prototype, "size"],
    [HTMLElement.prototype, "popover showPopover hidePopover togglePopover"],
    [Element.prototype, "checkVisibility moveBefore"],
    [Document.prototype, "startViewTransition"],
    [globalThis, "requestIdleCallback scheduler"],
  ];
  for (const [owner, names] of later) for (const name of names.split(" ")) delete owner[name];
}

const skip = (...why) => test.skip(...why);

const BROWSERS = {
  WebKit({ scratch }) {
    needs(skip, "WebKitWebDriver", "Xvfb");
    return openWebKit(scratch);
  },
  Firefox({ scratch }) {
    needs(skip, "firefox-esr", "Xvfb");
    return openFirefox(scratch);
  },
  async "Chromium without what Safari 16.4 lacks"({ player }) {
    const { page } = await player("Ada");
    await page.addInitScript(withoutLaterFeatures);
    return {
      goto: (url) => page.goto(url),
      evaluate: (script, argument) => page.evaluate(script, argument),
      click: ({ x, y }) => page.mouse.click(x, y),
      screenshot: () => page.screenshot(),
    };
  },
};

function sees(browser, text) {
  return expect
    .poll(() => browser.evaluate(() => document.body.innerText), { timeout: 60_000 })
    .toContain(text);
}

async function press(browser, label) {
  const find = () =>
    browser.evaluate((wanted) => {
      const button = [...document.querySelectorAll("button:enabled")].find((each) =>
        (each.getAttribute("aria-label") ?? each.innerText).trim().startsWith(wanted),
      );
      button?.scrollIntoView({ block: "nearest" });
      const box = button?.getBoundingClientRect();
      return box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : null;
    }, label);
  await expect.poll(find, { message: label, timeout: 60_000 }).not.toBeNull();
  await browser.click(await find());
}

function isDrawn(browser, selector) {
  const style = () =>
    browser.evaluate((own) => document.querySelector(own)?.getAttribute("style") ?? "", selector);
  return expect.poll(style, { timeout: 60_000 }).toContain("--unit");
}

/** The share of the scene's edges that lie on its pixel grid, in the middle of the screen. A blur spreads them evenly. */
async function sharpness(browser) {
  const unit = await browser.evaluate(() =>
    parseFloat(document.querySelector(".name-tags").style.getPropertyValue("--unit")),
  );
  const { width, channels, data } = decode(await browser.screenshot());
  const green = (x, y) => data[(y * width + x) * channels + 1];
  const edges = Array(unit).fill(0);
  for (let y = 100; y < 500; y++)
    for (let x = 100; x < 1000; x++) if (Math.abs(green(x, y) - green(x - 1, y)) > 8) edges[x % unit]++;
  expect(unit).toBeGreaterThan(1);
  return Math.max(...edges) / edges.reduce((sum, count) => sum + count);
}

async function makeRoom(browser, host, title, config) {
  await browser.goto(host.url);
  await press(browser, `Make a room for ${title}`);
  await sees(browser, "Set up the match");
  const [{ code, token }] = JSON.parse(await browser.evaluate(() => localStorage.getItem("parea.seats")));
  const room = Object.assign(new HttpRoom(host.url, code), { tokens: [token] });
  await room.post(0, "settings", { config });
  await press(browser, "Start");
  return room;
}

for (const [name, open] of Object.entries(BROWSERS)) {
  test(`${name} plays both games to a verified replay, and shows the Commons`, async ({
    sharedHost: host,
    scratch,
    player,
  }) => {
    const browser = await open({ scratch, player });
    await browser.goto(host.url);
    await browser.evaluate(() => localStorage.setItem("parea.name", '"Ada"'));

    const mines = await makeRoom(browser, host, "Minesweeper", { level: "beginner", noGuess: true });
    await isDrawn(browser, ".board");
    await browser.click(
      await browser.evaluate(() => {
        const { x, y, width, height } = document.querySelector(".board").getBoundingClientRect();
        return { x: x + width / 2, y: y + height / 2 };
      }),
    );
    await expect.poll(async () => (await mines.report()).view.rows[4][4]).toBe("0");
    await solve(mines);
    await sees(browser, "✓ Verified replay");

    const quest = await makeRoom(browser, host, "Quest", { map: "mcccc" });
    for (const label of ["Join the party", "Set out", "Buy", "Done"]) await press(browser, label);
    await hurryOn(quest, ({ battle }) => battle);
    await press(browser, "Guard");
    await isDrawn(browser, ".scene");
    await hurryOn(quest, ({ end }) => end);
    await sees(browser, "✓ Verified replay");

    await browser.goto(`${host.url}commons`);
    await sees(browser, "here");
    await isDrawn(browser, ".name-tags");
    await expect.poll(() => sharpness(browser)).toBeGreaterThan(0.9);
  });
}
