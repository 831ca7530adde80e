// `parea dev`, in a project that was made from the tarball.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { call } from "../server/testing/http.ts";
import { edit, passes, serving, shell, test } from "./support/installs.ts";
import { expect } from "./support/test.ts";

test("in the workbench a bug is found, stepped back to, mended and kept as a test", async ({
  scratch,
  player,
  project,
}) => {
  const [right, wrong] = [
    '  turn.emit({ type: "passed" });\n}\n\n/** The dragon',
    '  turn.emit({ type: "passed", by: state.thieves[9].seat });\n}\n\n/** The dragon',
  ];
  edit(project, "src/rules.ts", right, wrong);
  const dev = await serving(scratch, project, "npm run dev");
  const me = await player("Me", "laptop", { isPainted: false });
  me.expectsNetworkErrors = true;
  const { page } = me;
  await page.goto(`${dev.url}dev`);
  await page.evaluate(() => (window.isSameWindow = true));
  const [one, two, watcher] = ["Player 1", "Player 2", "Spectator"].map((name) =>
    page.getByTitle(`${name}'s page`).contentFrame(),
  );
  const press = (frame, name) => frame.locator("#app").getByRole("button", { name }).press("Enter");
  const entries = page.getByRole("region", { name: "Journal" }).getByRole("button", { name: /^\d/ });
  await me.press("Start");
  await press(one, /^Steal/);
  await expect(watcher.getByText(/^Player 1 rolled/)).toBeVisible();
  await expect(page.getByLabel("The whole state")).toContainText("wakesAt");
  await expect(page.getByLabel("Player 2's view")).toHaveText(/^(?!.*wakesAt).*roll: [1-6]/s);

  await press(one, /^Pass/);
  const thrown = page.getByRole("alert").filter({ hasText: "The rules threw." });
  await expect(thrown).toContainText('Entry 3, from seat 0: {"type":"pass","turn":0}');
  await expect
    .poll(() => dev.stderr)
    .toMatch(/failed on "pass".*\n {2}at pass \(src\/rules\.ts:\d+:\d+\)[^]*entry 3, from seat 0/);

  await entries.first().click();
  await expect(page.getByLabel("The whole state")).toContainText("roll: 0");
  await expect(two.getByText("Entry 1")).toBeVisible();
  await thrown.getByRole("button", { name: /^pass / }).click();
  for (const frame of await page.locator("iframe").all()) await expect(frame).toBeInViewport({ ratio: 0.99 });
  const code = page.getByRole("textbox", { name: "Code" });
  await expect(code).toHaveValue(/thieves\[9\]/);
  const source = await code.inputValue();
  await code.fill(source.replace(wrong, `${wrong.slice(0, 20)}\n}`));
  await me.press("Save");
  await expect(page.getByRole("alert").filter({ hasText: "does not load" })).toContainText("src/rules.ts");
  await code.fill(source.replace(wrong, right));
  await me.press("Save");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await me.press("Play on from here");
  await expect(entries).toHaveCount(1);
  await expect(one.locator(".purse b").first()).toHaveText("0");
  await press(one, /^Steal/);
  await expect(entries).toHaveCount(2);
  await press(one, /^Pass/);
  await expect(two.getByText("Your turn.")).toBeVisible();
  await me.press("Test");
  await expect(page.getByLabel("The match as a test")).toContainText("up to entry 3");
  await me.press("Save as a test");
  await me.sees("Saved as src/match-1.test.ts.");
  expect(passes(project, "npm test")).toMatch(/pass 7\b/);

  // An event is renamed, and the stored one is now unknown.
  const renamed = Date.now();
  for (const file of ["rules.ts", "state.ts", "scene.ts", "play.tsx"].map((name) =>
    join(project, "src", name),
  ))
    writeFileSync(
      file,
      readFileSync(file, "utf8").replaceAll('"stole"', '"took"').replace("Steal <kbd>", "Grab <kbd>"),
    );
  await expect(one.getByRole("button", { name: /^Grab/ })).toBeVisible();
  await me.sees("Entry 2 does not fit these rules.");
  console.log(`From an edit of the rules and the drawing to the screen: ${Date.now() - renamed} ms`);
  await me.press("Play its inputs again");
  await expect(one.locator(".purse b").first()).toHaveText(/[1-6]/);
  await expect(page.getByRole("alert")).toHaveCount(0);

  const seat = page.getByRole("region", { name: "Player 2" });
  await seat.getByRole("button", { name: "Drop link" }).click();
  await expect(two.getByText(/Reconnecting/)).toBeVisible();
  await press(two, /^Grab/);
  await seat.getByRole("combobox").selectOption("300");
  await seat.getByRole("button", { name: "Drop link" }).click();
  await expect(watcher.getByText(/^Player 2 rolled/)).toBeVisible();
  expect(await page.evaluate(() => window.isSameWindow)).toBe(true);
  me.errors = me.errors.filter((text) => !/\[vite\]/.test(text));

  const elsewhere = { headers: { "X-Forwarded-For": "192.0.2.1" } };
  expect((await call(dev.url, "GET", "dev/api/source", elsewhere)).status).toBe(404);
  expect((await call(dev.url, "GET", `@fs${encodeURI(project)}/src/rules.test.ts`)).status).toBe(403);
  await page.close();
  await dev.stop("SIGINT");
  writeFileSync(join(project, "src/rules.ts"), source);
  expect(shell(project, "node --test src/match-1.test.ts").status).toBe(1);
  const standing = await serving(scratch, project, "npx parea serve");
  for (const path of ["dev", "dev/api/source"])
    expect((await call(standing.url, "GET", path)).status).toBe(404);
});
