// What players see of an operator's commands and limits.
import { parea } from "../server/testing/command.ts";
import { HostProcess } from "../server/testing/host-process.ts";
import { ADMIN_TOKEN } from "../server/testing/http.ts";
import { signUp, submit } from "./support/accounts.ts";
import { passesAxe } from "./support/axe.ts";
import { flag, startWithBoard } from "./support/board.ts";
import { expect, test } from "./support/test.ts";

const CALM = { reducedMotion: "reduce" };
test.use({ sparesDrawing: true });

test("a reset link sets a password once, and signs its holder in", async ({ scratch, player }) => {
  const { url } = await new HostProcess(scratch, { flags: ["--admin-token", ADMIN_TOKEN] }).start();
  const [laptop, phone] = [await player("Ada", "laptop", CALM), await player("", "small", CALM)];
  phone.expectsNetworkErrors = true;
  await laptop.page.goto(url);
  await signUp(laptop, "Ada");
  const { stdout } = await parea(["reset-password", "ada", "--server", url, "--admin-token", ADMIN_TOKEN]);
  const [link] = /http\S+/.exec(stdout);

  await phone.page.goto(link);
  await phone.page.reload();
  await phone.sees("Set a new password");
  await passesAxe(phone);
  await submit(phone, "Set the password", { "New password": "battery staple" });
  await expect(phone.button("Account: Ada")).toBeVisible();
  expect(phone.page.url()).toBe(url);

  await phone.page.goto(link);
  await submit(phone, "Set the password", { "New password": "another staple" });
  await expect(phone.page.getByRole("alert")).toContainText("That link has been used");
});

test("a full journal is said in the room, until the leader sets up another match", async ({
  scratch,
  player,
}) => {
  const { url } = await new HostProcess(scratch, { flags: ["--limit", "journalEntries=3"] }).start();
  const ada = await player("Ada", "small", CALM);
  await ada.makeRoom(url);
  await startWithBoard(ada, ["......", ".*..*.", "......"]);
  await flag(ada, 0, 0);
  await flag(ada, 2, 0);
  const banner = ada.page.getByRole("alert").filter({ hasText: "limit of 3 moves" });
  await expect(banner).toBeVisible();
  await ada.press("Players and chat");
  await ada.press("Room options");
  await ada.confirm("Give up this match and set up another", "Give it up");
  await expect(banner).toBeHidden();
});
