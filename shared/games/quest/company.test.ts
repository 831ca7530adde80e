import { expect, test } from "vitest";
import { Table } from "../../core/testing/table.ts";
import { quest } from "./game.ts";
import { absentWithoutHero } from "./party.ts";
import { SMALL_PACK } from "./testing/small-pack.ts";

const recruit = (name, seat) => ({ type: "recruit", name, class: "warrior", seat });
const muster = (players, bots) => new Table(quest, { pack: SMALL_PACK, map: "mc" }, players, 0, bots);

test("the guide can make a hero for a player who is away, and for nobody else", () => {
  const table = muster(3);
  expect(table.act(recruit("Cy", 2))).toBe("not-away");
  table.tell({ type: "@away" }, 2);
  expect(absentWithoutHero(table.state.party)).toEqual([2]);
  expect([table.act(recruit("Cy", 2), 1), table.act(recruit("Cy", 2)), table.act(recruit("Two", 2))]).toEqual(
    ["not-guide", null, "not-away"],
  );
  expect(table.state.party.heroes).toMatchObject([{ name: "Cy", seat: 2 }]);
  expect(quest.standIns(table.state)).toEqual([2]);
});

test("a player who leaves and joins again has their own hero, and not the bot's as well", () => {
  const table = muster(3, [2]);
  for (const seat of [0, 1, 2]) table.act(recruit(`Hero ${seat}`), seat);
  table.act({ type: "begin" });
  table.tell({ type: "@leave" }, 1);
  table.tell({ type: "@join" }, 1);
  expect(table.state.party.heroes.map(({ seat }) => seat)).toEqual([0, 1, 2]);
  expect(quest.standIns(table.state)).toEqual([]);
});

test("a bot that guides gives people time to say that they want to shop", () => {
  const table = muster(2, [1]);
  for (const seat of [0, 1]) table.act(recruit(`Hero ${seat}`), seat);
  table.act({ type: "begin" });
  const whenLed = table.match.botPace(1, "strong");
  table.act({ type: "lead", seat: 1 });
  expect([whenLed, table.match.botPace(1, "strong")]).toEqual([250, 1500]);
});
