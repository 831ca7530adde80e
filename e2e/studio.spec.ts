import { openStudio } from "./support/studio.ts";
import { expect, test } from "./support/test.ts";

const textOf = ({ page }) => page.getByLabel("The file's text");

test("a player is shown no editor; an editor exports, deletes and imports", async ({
  host,
  player,
  content,
}) => {
  content.write("Roles/round.txt", "wait:1\n");
  const ada = await player("Ada");
  ada.expectsNetworkErrors = true;
  await ada.page.goto(`${host.url}studio`);
  await expect(ada.page.getByText("Editing needs the editor link")).toBeVisible();

  await openStudio(ada.page, host);
  const downloading = ada.page.waitForEvent("download");
  await ada.press("Export a zip");
  const zip = await (await downloading).path();
  const link = ada.page.getByRole("main").getByRole("link", { name: /^round\b/ });
  await link.click();
  await ada.press("More");
  await ada.press("Delete…");
  await ada.press("Delete");
  await expect(ada.button("Import a zip")).toBeVisible();
  await expect(link).toHaveCount(0);

  const chooser = ada.page.waitForEvent("filechooser");
  await ada.press("Import a zip");
  await (await chooser).setFiles(zip);
  await link.click();
  await expect(textOf(ada)).toHaveValue("wait:1\n");
});
