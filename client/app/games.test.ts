import { expect, test } from "vitest";
import { MOST_FILE_BYTES } from "../../shared/core/limits.ts";
import { gameForFiles, settingsFromFiles } from "../ui/game-files.ts";
import { wire } from "../ui/wiring.ts";
import { GAME_CLIENTS } from "./games.ts";

const race = {
  lobby: {
    files: {
      label: "Track",
      claims: (names) => names.every((name) => name.endsWith(".track")),
      read: async ([file]) => ({ track: await file.text() }),
    },
  },
};
const any = { lobby: { files: { claims: () => true } } };
wire({ games: { ...GAME_CLIENTS, race, any, plain: {} } });

const named = (names) => names.map((name) => new File([], name));

test.for([
  [["board.mbf"], "mines"],
  [["no extension"], "mines"],
  [["maple-board.txt"], "mines"],
  [["one.mbf", "two.mbf"], "mines"],
  [["Weapons.txt"], "quest"],
  [["FireSpells.csv", "readme.md"], "quest"],
  [["dragons.txt", "spirits.txt"], "quest"],
  [["oval.track"], "race"],
])("%j, dropped on the lobby, goes to %s", ([names, game]) => {
  expect(gameForFiles(["plain", "mines", "quest", "race"], named(names))).toBe(game);
});

test("files that two games claim go to the first, and those that none takes go nowhere", () => {
  expect(gameForFiles(["any", "quest"], named(["map.txt"]))).toBe("any");
  expect(gameForFiles(["plain", "race", "quest"], named(["board.mbf"]))).toBeUndefined();
});

test("a game's own reader turns files into its settings", async () => {
  expect(await settingsFromFiles("race", [new File(["oval"], "a.track")])).toEqual({ track: "oval" });
});

test("a file that is too large is not read, nor one for a game that takes none", async () => {
  const large = new File([new Uint8Array(MOST_FILE_BYTES + 1)], "long.track");
  await expect(settingsFromFiles("race", [large])).rejects.toThrow("long.track is larger than");
  await expect(settingsFromFiles("plain", named(["a.txt"]))).rejects.toThrow("takes no files");
});

test("a second upload adds to a pack, and replaces only the tables that it has", async () => {
  const upload = (files, before) =>
    settingsFromFiles(
      "quest",
      Object.entries(files).map(([name, text]) => new File([text], name)),
      before,
    );
  const first = await upload({ "weapons.txt": "old", "map.txt": "mc", "notes.txt": "" });
  expect(await upload({ "Weaponry.csv": "new", "spells.txt": "ice" }, first)).toEqual({
    pack: { files: { "map.txt": "mc", "Weaponry.csv": "new", "spells.txt": "ice" } },
  });
});
