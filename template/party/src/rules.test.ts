import assert from "node:assert/strict";
import { test } from "node:test";
import { checkGame, Table } from "parea/testing";
import game from "./rules.ts";

/** Three players who have given these answers to the only prompt, and are now to vote. */
function voting(...answers: string[]) {
  const table = new Table(game, { rounds: 1 }, 3);
  answers.forEach((text, seat) => table.act({ type: "answer", round: 1, text }, seat));
  table.wait();
  const voteFor = (text: string) => ({ type: "vote", round: 1, card: table.state.cards.indexOf(text) });
  return { table, voteFor, points: () => table.state.players.map((player) => player.points) };
}

test("the game keeps its secrets, survives restarts and can be replayed", () => {
  checkGame(game, { configs: [{}] });
});

test("a vote is worth two points, and cannot go to one's own answer", () => {
  const { table, voteFor, points } = voting("Soup", "Geese", "Socks");
  assert.equal(table.act(voteFor("Soup"), 0), "own");
  table.act(voteFor("Geese"), 0);
  table.act(voteFor("Soup"), 1);
  table.act(voteFor("Geese"), 2);
  table.wait();
  assert.deepEqual(points(), [2, 4, 0]);
});

test("the audience's favourite gets one point, and each spectator counts once", () => {
  const { table, voteFor, points } = voting("Soup", "Geese", "Socks");
  for (const spectator of ["a", "a", "a"]) table.actAsSpectator(voteFor("Soup"), spectator);
  for (const spectator of ["b", "c"]) table.actAsSpectator(voteFor("Socks"), spectator);
  table.wait();
  assert.deepEqual(points(), [0, 0, 1]);
});

test("players who write the same words share them", () => {
  const { table, voteFor, points } = voting("Soup", "Soup", "Socks");
  table.act(voteFor("Soup"), 2);
  table.wait();
  assert.deepEqual(points(), [2, 2, 0]);
});

test("once all who are here have answered, three seconds are left", () => {
  const table = new Table(game, {}, 3);
  table.act({ type: "answer", round: 1, text: "Soup" }, 0);
  table.act({ type: "answer", round: 1, text: "Geese" }, 1);
  assert.equal(table.state.endsAt, 60_000);
  table.tell({ type: "@away" }, 2);
  assert.equal(table.state.endsAt, 3000);
});
