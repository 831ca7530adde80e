import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { openStudio, save, saveState } from "./support/studio.ts";
import { expect, test } from "./support/test.ts";

const textOf = ({ page }) => page.getByLabel("The file's text");

test("edits made while the host is away outlast a reload, and meet a friend's when it is back", async ({
  host,
  player,
  content,
}) => {
  content.write("Roles/round.txt", "wait:1\n");
  const [ada, ben] = [await player("Ada"), await player("Ben")];
  ada.expectsNetworkErrors = ben.expectsNetworkErrors = true;
  for (const { page } of [ada, ben]) await openStudio(page, host, { role: "round" });
  await expect(ada.page.getByRole("list", { name: "Also here" })).toHaveText("Guest");
  await ada.page.route("**/studio/api/**", (route) => route.abort());
  await host.stop("SIGKILL");
  await expect(saveState(ada.page)).toHaveText("Offline");
  await ada.press("+ Sound");
  await host.start();
  await textOf(ben).fill("wait:2\n");

  await ada.page.reload();
  await expect(saveState(ada.page)).toHaveText("Offline");
  await expect(textOf(ada)).toHaveValue("wait:1\nplaysound:chime\n");
  await ada.page.unrouteAll();
  for (const each of [ada, ben]) await expect(textOf(each)).toHaveValue("wait:2\nplaysound:chime\n");

  content.write("Roles/round.txt", "wait:3\n");
  await expect(saveState(ben.page)).toHaveText("Changed on disk");
  await ben.press("Keep mine");
  await expect(saveState(ada.page)).toHaveText("Saved");
  expect(readFileSync(join(content.folder, "Roles/round.txt"), "utf8")).toBe("wait:2\nplaysound:chime\n");

  // Without the host's drafts there is nothing to merge with: Ben starts afresh, and Ada's edit becomes a copy.
  await host.stop();
  await expect(saveState(ada.page)).toHaveText("Offline");
  await ada.press("+ Wait");
  rmSync(join(content.folder, ".studio"), { recursive: true });
  await host.start();
  await ada.press("Save mine as a copy");
  await ada.press("Save the copy");
  await expect(ada.page).toHaveTitle(/^round 2/);
  await expect(textOf(ada)).toHaveValue("wait:2\nplaysound:chime\nwait:1000\n");
  await save(ben.page);
  await expect(textOf(ben)).toHaveValue("wait:2\nplaysound:chime\n");
});
