import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fails, parea } from "../../testing/command.ts";
import { test } from "../../testing/fixtures.ts";
import { namesAfter } from "./names.ts";

test.for([
  ["games/dragon-dice", "dragon-dice", "Dragon Dice"],
  ["Café_2", "cafe-2", "Café 2"],
  ["ζάρια", "my-game", "Ζάρια"],
  ["constructor", "constructor", "Constructor"],
])("the folder %s gives the id %s and the title %s", ([folder, id, title]) => {
  expect(namesAfter(folder)).toEqual({ id, title });
});

test.for(["", ".hidden", 'a"b', "a$b", "a#b", "<b>", "a\u001b[2J", "end.", "x".repeat(41)])(
  "%j cannot name a game",
  (name) => expect(() => namesAfter(name)).toThrow("cannot name a game"),
);

test.for(["mines", "Quest", "parea", "node_modules"])("the name %s is taken", (name) => {
  expect(() => namesAfter(name)).toThrow("is taken");
});

test("a folder that holds something is left as it is", async ({ scratch }) => {
  const folder = scratch.folder();
  writeFileSync(join(folder, "notes"), "");
  expect(await parea(["new", folder])).toMatchObject(fails(1, "is there already"));
  expect(await parea(["new", join(folder, "notes", "game")])).toMatchObject(fails(1, "cannot be made"));
  expect(readdirSync(folder)).toEqual(["notes"]);
});

test.for(["dev", "build"])("`parea %s` outside a project says how to make one", async (command) => {
  expect(await parea([command])).toMatchObject(fails(1, "parea new NAME"));
});
