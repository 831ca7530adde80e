// From a key or a stroke to the moves that are sent, with the real hand, viewport and rules.
import { afterEach, describe, expect, test, vi } from "vitest";
import { Table } from "../../../shared/core/testing/table.ts";
import { mines } from "../../../shared/games/mines/game.ts";
import { TILE } from "../../../shared/games/mines/tiles.ts";
import { Viewport } from "../../engine/viewport.ts";
import { announce } from "../../index.ts";
import { Controls, tapFlags } from "./controls.ts";
import { Hand } from "./hand.ts";

// The real module needs a page.
vi.mock("../../index.ts", () => ({ announce: vi.fn(), saved: (_name, value) => ({ value }) }));
afterEach(() => void Object.assign(tapFlags, { value: false }));

const BOARD = ["*..", "...", "..*"];
const middleOf = (x, y) => ({ x: (x + 0.5) * TILE, y: (y + 0.5) * TILE });

/** Moves wait on their way to the table until `land`. */
function seated({ board = BOARD, seat = 0 } = {}) {
  const table = new Table(mines, { board: board.join("\n") });
  const { width, height } = table.state.board;
  const [onTheWay, sent, pings] = [[], [], []];
  const session = {
    seat,
    get view() {
      return table.state.board;
    },
    act(action) {
      sent.push(action.type);
      return new Promise((resolve) => onTheWay.push(() => resolve(table.act(action))));
    },
  };
  const viewport = new Viewport(width * TILE, height * TILE, {
    least: 1,
    most: 7,
    comfortable: 1,
    margin: 0,
  });
  viewport.resize({ width: width * TILE, height: height * TILE, ratio: 1 });
  const hand = new Hand({ board: () => session.view, send: (action) => session.act(action), changed() {} });
  const scene = { viewport, look: (change) => change(viewport) };
  const controls = new Controls(session, scene, hand, { move() {}, ping: (at) => pings.push(at) });
  return {
    session,
    hand,
    controls,
    sent,
    pings,
    stroke: (stroke, x, y) => controls.stroke(middleOf(x, y), stroke),
    keys: (...keys) => {
      for (const key of keys)
        controls.key({ code: "", preventDefault() {}, ...(typeof key === "string" ? { key } : key) });
    },
    /** Gives the board as it then stands. */
    land: async () => {
      for (const play of onTheWay.splice(0)) play();
      await new Promise(setImmediate);
      return session.view.rows;
    },
  };
}

describe("keys", () => {
  test("alone clear a board: the first shows the aim in the middle, and the edge stops it", async () => {
    const { keys, land, session } = seated({ board: ["*..", "...", "..."] });
    keys("ArrowUp", " ");
    expect(await land()).toEqual(["...", ".1.", "..."]);
    keys("ArrowUp", "ArrowLeft", "ArrowLeft", "f");
    expect(await land()).toEqual(["F..", ".1.", "..."]);
    keys("ArrowRight", "ArrowDown", " ");
    await land();
    expect(session.view.end.result).toBe("won");
  });

  test("say what the aim is on", () => {
    seated().keys("ArrowUp", "ArrowRight");
    expect(announce).toHaveBeenLastCalledWith("Row 2, column 3: covered");
  });

  test("flag by F's place on a Greek keyboard, and not on repeat or with Control", async () => {
    const { keys, land } = seated();
    keys("ArrowUp", { key: "φ", code: "KeyF" }, { key: "f", repeat: true }, { key: "f", ctrlKey: true });
    expect(await land()).toEqual(["...", ".F.", "..."]);
  });
});

describe("strokes", () => {
  test.for([
    [false, "F1."],
    [true, "*F."],
  ])("a hold flags and a tap opens, unless they are swapped (%s)", async ([isSwapped, row]) => {
    Object.assign(tapFlags, { value: isSwapped });
    const { stroke, land } = seated();
    stroke("tap", 1, 0);
    stroke("hold", 0, 0);
    expect((await land())[0]).toBe(row);
  });

  test("a hold on a number points at it", async () => {
    const { stroke, land, sent, pings } = seated();
    stroke("tap", 1, 0);
    await land();
    stroke("hold", 1, 0);
    expect([sent, pings]).toEqual([["open"], [{ x: 1.5, y: 0.5 }]]);
  });

  test("a spectator's send nothing, nor do those beside the board", () => {
    const [spectator, player] = [seated({ seat: null }), seated()];
    spectator.stroke("left", 1, 0);
    player.stroke("left", 3, 0);
    expect([spectator.sent, player.sent]).toEqual([[], []]);
  });
});

describe("before the server has answered", () => {
  test("a cell stays pressed, and a second click sends nothing", async () => {
    const { stroke, land, hand, sent } = seated();
    stroke("left", 1, 0);
    stroke("left", 1, 0);
    expect([hand.isPressed(1), sent]).toEqual([true, ["open"]]);
    await land();
    expect(hand.isPressed(1)).toBe(false);
  });

  test("a flag shows, guards its cell, and can be taken off again", async () => {
    const { stroke, land, hand, sent } = seated();
    stroke("right", 0, 0);
    stroke("left", 0, 0);
    expect([hand.hasFlag(0), sent]).toEqual([true, ["flag"]]);
    stroke("right", 0, 0);
    expect(hand.hasFlag(0)).toBe(false);
    expect(await land()).toEqual(["...", "...", "..."]);
  });

  test("a flag counts for a chord, which without it only presses the neighbours", async () => {
    const { stroke, land, controls, hand, sent } = seated();
    stroke("left", 1, 0);
    await land();
    controls.press(middleOf(1, 0), "both");
    expect([0, 1, 2, 3, 4, 5, 6].filter((cell) => hand.isPressed(cell))).toEqual([0, 2, 3, 4, 5]);
    stroke("both", 1, 0);
    expect(sent).toEqual(["open"]);
    stroke("right", 0, 0);
    stroke("both", 1, 0);
    expect(await land()).toEqual(["F10", "121", "..."]);
  });
});
