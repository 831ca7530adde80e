import { expect, test } from "vitest";
import { z } from "zod";
import { defineGame } from "../define-game.ts";
import { reject } from "../game.ts";
import { withSecrets } from "../with-secrets.ts";
import { checkGame } from "./conformance.ts";

const eachHand = (state, read) => Object.values(state.hands).map(read);

/** Everybody is dealt four cards and a role, and plays the cards out. Each option changes one thing about it. */
function cards({ played = () => ({}), also = () => {}, refuses = () => false, ...views } = {}) {
  const first = (hands) => Object.keys(hands).find((seat) => hands[seat].length > 0);
  return defineGame({
    id: "cards",
    title: "Cards",
    config: z.object({}),
    action: z.object({ type: z.literal("play"), card: z.int().min(0).max(39) }),
    seats: () => ({ min: 3, max: 3, joinLate: false }),
    initial: () => ({ hands: {}, roles: {}, stock: [], table: [], moves: 0 }),
    ...withSecrets({
      secrets: { hands: "owner", roles: "owner", stock: (state, viewer) => state.roles[viewer] === "mole" },
      derived: (state) => ({ sizes: eachHand(state, (hand) => hand.length) }),
      publicEvents: ["played"],
      outcome: ({ moves }) => (moves < 12 ? null : { result: "done", scores: [], ranked: false }),
      evolve(state, event) {
        if (event.type === "dealt") Object.assign(state, { hands: event.hands, stock: event.stock });
        if (event.type === "dealt")
          for (const seat of [0, 1, 2]) state.roles[seat] = seat === event.mole ? "mole" : { side: 1 };
        if (event.type === "played") {
          state.hands[event.seat] = state.hands[event.seat].filter((card) => card !== event.card);
          state.table.push(event.card);
          state.moves++;
        }
        also(state, event);
      },
      ...views,
    }),
    decide(state, input, { seat, emit, random }) {
      const play = (who, card) => emit({ type: "played", seat: who, card, ...played(state, who) });
      if (input.type === "@start") {
        const stock = random().shuffle(Array.from({ length: 40 }, (_, card) => card));
        const hands = Object.fromEntries(input.seats.map((each) => [each, stock.splice(0, 4)]));
        return emit({ type: "dealt", hands, stock, mole: random().pick(input.seats) });
      }
      if (input.type === "@deadline")
        return play(Number(first(state.hands)), state.hands[first(state.hands)][0]);
      if (input.type !== "play") return;
      if (refuses(state, seat)) return reject("no", "Not now.");
      if (!state.hands[seat].includes(input.card)) return reject("not-held", "You do not hold that.");
      play(seat, input.card);
    },
    deadline: ({ moves }) => (moves + 1) * 1000,
    bot: ({ hands }, seat) => (hands[seat].length > 0 ? { type: "play", card: hands[seat][0] } : null),
  });
}

const check = (options, tells) => checkGame(cards(options), { configs: [{}], tells });

test.for([
  ["hand sizes, played cards and a role that sees a field", {}],
  ["a played card that only its public event shows", { also: (state) => (state.table = []) }],
  [
    "a secret that two seats share",
    { also: (state, { hands }) => hands && (state.hands[2] = [...hands[1]]) },
  ],
  ["a card that is dealt face up", { also: (state, { hands }) => hands && state.table.push(hands[0][0]) }],
  [
    "a public event that takes a card from the table into a hand",
    {
      played: ({ table }) => ({ takes: table[0] ?? null }),
      also(state, { seat, takes = null }) {
        if (takes === null) return;
        state.table.shift();
        state.hands[seat].push(takes);
      },
    },
  ],
])("%s: no leak", ([, options]) => {
  expect(check(options)).toHaveLength(12);
});

test.for([
  ["a public deal", { publicEvents: ["dealt"] }, /out of publicEvents/, ["dealt.hands", "dealt.stock"]],
  [
    "a derived first card",
    { derived: (state) => ({ top: eachHand(state, (hand) => hand[0] ?? null) }) },
    /out of derived/,
    ["top"],
  ],
  [
    "a derived count of trumps",
    { derived: (state) => ({ trumps: eachHand(state, (hand) => hand.filter((card) => card < 10).length) }) },
    /out of derived/,
    ["trumps"],
  ],
  [
    "a derived role",
    { derived: ({ roles }) => ({ isMole: roles[0] === "mole" }) },
    /out of derived/,
    ["isMole"],
  ],
  [
    "a hand in a public event",
    { played: ({ hands }, seat) => ({ rest: hands[seat] }) },
    /out of publicEvents/,
    ["played.rest"],
  ],
  [
    "a public copy of a hand",
    { also: (state, { hands }) => hands && state.table.push(...hands[1]) },
    /"hands.1".*in evolve/,
    ["table"],
  ],
])("%s fails, unless the trial says that it is told", ([, options, advice, tells]) => {
  expect(() => check(options)).toThrow(advice);
  expect(() => check(options)).toThrow(`tells: ["${tells[0]}"]`);
  expect(check(options, tells)).toHaveLength(12);
});

test("a refusal that depends on the kind of another's secret fails", () => {
  const refuses = ({ roles, hands }, seat) => hands[seat].length === 1 && roles[(seat + 1) % 3] === "mole";
  expect(() => check({ refuses })).toThrow("A refusal gives a secret away");
});
