import { expect, test } from "vitest";
import { Dealer } from "./decks.ts";
import { Match } from "./match.ts";
import { seedFromText } from "./seed.ts";
import { checkGame } from "./testing/conformance.ts";
import { spies } from "./testing/spies.ts";
import { verifyReplay } from "./verify.ts";

const CARDS = ["a", "b", "c", "d", "e"];

function dealFrom(dealer, count) {
  const cards = dealer.deal("cards", count, []);
  dealer.note([["cards", cards]]);
  return cards;
}

test("no card comes again until too few are left, and none twice in one draw", () => {
  for (let seed = 0; seed < 50; seed++) {
    const dealer = new Dealer({ cards: CARDS }, seedFromText(`${seed}`));
    expect(new Set([...dealFrom(dealer, 2), ...dealFrom(dealer, 2)]).size).toBe(4);
    expect(new Set([...dealFrom(dealer, 3), ...dealFrom(dealer, 2)])).toEqual(new Set(CARDS));
  }
});

test("a draw that was never noted, as that of a refused input, comes again", () => {
  const dealer = new Dealer({ cards: CARDS }, seedFromText("one"));
  expect(dealer.deal("cards", 2, [])).toEqual(dealer.deal("cards", 2, []));
});

test.for([
  ["constructor", 1, 'no deck "constructor"'],
  ["cards", 6, "Cannot draw 6"],
  ["cards", 0.5, "Cannot draw 0.5"],
])("a draw from %s of %d says what is wrong", ([deck, count, words]) => {
  expect(() => new Dealer({ cards: CARDS }, seedFromText("one")).deal(deck, count, [])).toThrow(words);
});

test("a replay holds what was drawn and no more, and verifies where the deck is absent", () => {
  const [replay] = checkGame(spies, { configs: [{}], matches: 1 });
  const [{ input, drawn }] = replay.entries;
  expect(drawn.flatMap(([, cards]) => cards)).toHaveLength(input.seats.length);
  const inBrowser = { ...spies, decks: undefined };
  expect(verifyReplay(inBrowser, replay)).toEqual({ status: "verified" });

  drawn[0][1] = ["zebra"];
  expect(verifyReplay(inBrowser, replay)).toMatchObject({ status: "mismatch", place: "entry 1" });
});

test("a match that is loaded again goes on through the deck where it was", () => {
  const start = { type: "@start", seats: [0, 1, 2] };
  const [first, loaded] = [0, 1].map(() => new Match(spies, {}, seedFromText("one")));
  loaded.restore(first.play(start, null, 0).entry);
  const again = { ...start, seats: [3, 4, 5] };
  expect(loaded.play(again, null, 0).entry).toEqual(first.play(again, null, 0).entry);
  expect(new Set(Object.values(loaded.state.words)).size).toBe(6);
});
