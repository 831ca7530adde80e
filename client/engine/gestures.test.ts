import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { watchGestures } from "./gestures.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** An element on a page whose timers, frames and input queue the test runs apart, as a busy browser does. */
function page({ canPan = true } = {}) {
  const frames = new Map();
  let requested = 0;
  vi.stubGlobal("requestAnimationFrame", (run) => (frames.set(++requested, run), requested));
  vi.stubGlobal("cancelAnimationFrame", (id) => frames.delete(id));
  vi.stubGlobal("WheelEvent", { DOM_DELTA_PIXEL: 0 });
  const element = Object.assign(new EventTarget(), {
    getBoundingClientRect: () => ({ left: 0, top: 0 }),
    setPointerCapture() {},
    hasPointerCapture: () => true,
  });
  const heard = { strokes: [], panned: { x: 0, y: 0 }, zoom: 1, steps: [], pressed: null };
  const stop = new AbortController();
  const listener = {
    hover() {},
    press: (at, stroke) => (heard.pressed = at && stroke),
    stroke: ({ x, y }, stroke) => heard.strokes.push(`${stroke} ${x},${y}`),
    canPan: () => canPan,
    pan: (dx, dy) => (heard.panned = { x: heard.panned.x + dx, y: heard.panned.y + dy }),
    pinch: (factor) => (heard.zoom *= factor),
    wheel: (direction) => heard.steps.push(direction),
  };
  watchGestures(element, listener, stop.signal);

  const send = (type, { time = 0, x = 0, y = 0, ...more } = {}) => {
    const event = Object.assign(new Event(type, { cancelable: true }), { clientX: x, clientY: y }, more);
    element.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: time }));
    return event;
  };
  const frame = () => {
    for (const [id, run] of Array.from(frames)) if (frames.delete(id)) run();
  };
  return {
    heard,
    send,
    frame,
    stop: () => stop.abort(),
    finger: (what, at) => send(`pointer${what}`, { pointerType: "touch", pointerId: 1, ...at }),
    mouse: (what, at) => send(`pointer${what}`, { pointerType: "mouse", buttons: 0, ...at }),
    /** Time passes on a page that keeps up. */
    rest: (ms) => {
      for (let passed = 0; passed < ms; passed += 10) {
        vi.advanceTimersByTime(10);
        frame();
      }
    },
  };
}

describe("a finger", () => {
  test("taps where it came down, though it wobbles", () => {
    const { finger, rest, heard } = page();
    finger("down", { x: 50, y: 50 });
    expect(heard.pressed).toBe("tap");
    rest(300);
    finger("move", { x: 58, y: 50, time: 300 });
    finger("up", { x: 58, y: 50, time: 300 });
    rest(1000);
    expect(heard).toMatchObject({ strokes: ["tap 50,50"], panned: { x: 0, y: 0 }, pressed: null });
  });

  test("that rests is one hold, told before it lifts", () => {
    const { finger, rest, heard } = page();
    finger("down", { x: 50, y: 50 });
    rest(400);
    expect(heard.strokes).toEqual(["hold 50,50"]);
    rest(1100);
    finger("up", { time: 1500 });
    expect(heard.strokes).toEqual(["hold 50,50"]);
  });

  test("and a second one pinch, and neither taps nor holds", () => {
    const { finger, rest, heard } = page();
    finger("down", { x: 100 });
    finger("down", { x: 200, pointerId: 2 });
    finger("move", { x: 50 });
    finger("move", { x: 250, pointerId: 2 });
    rest(1000);
    for (const pointerId of [1, 2]) finger("up", { pointerId, time: 1000 });
    expect(heard).toMatchObject({ strokes: [], zoom: 2, panned: { x: 0, y: 0 } });
  });

  test.for(["the browser takes it", "the watching stops"])("does nothing once %s", (how) => {
    const { finger, frame, rest, stop, heard } = page();
    finger("down");
    vi.advanceTimersByTime(350);
    frame();
    if (how === "the watching stops") stop();
    else finger("cancel");
    rest(1000);
    expect(heard).toMatchObject({ strokes: [], pressed: null });
  });
});

describe.for([0, 1])("on a page that stalls for a second, and reads its input after %d frames", (frames) => {
  function stalled() {
    const made = page();
    made.finger("down", { x: 300, y: 400 });
    vi.advanceTimersByTime(1000);
    for (let i = 0; i < frames; i++) made.frame();
    return made;
  }

  test("a drag is a drag, even when its moves arrive as one that bears the last one's time", () => {
    const { finger, rest, heard } = stalled();
    finger("move", { x: 200, y: 400, time: 900 });
    rest(1000);
    finger("up", { x: 200, y: 400, time: 2000 });
    expect(heard).toMatchObject({ strokes: [], panned: { x: -100, y: 0 } });
  });

  test("a pinch is a pinch", () => {
    const { finger, rest, heard } = stalled();
    finger("down", { x: 200, y: 400, pointerId: 2, time: 30 });
    finger("move", { x: 100, y: 400, pointerId: 2, time: 200 });
    rest(1000);
    expect(heard).toMatchObject({ strokes: [], zoom: 2 });
  });

  test.for([
    [80, "tap"],
    [600, "hold"],
  ])("a touch of %d ms is a %s", ([time, stroke]) => {
    const { finger, rest, heard } = stalled();
    finger("up", { time });
    rest(1000);
    expect(heard.strokes).toEqual([`${stroke} 300,400`]);
  });
});

describe("a mouse", () => {
  test.for([
    ["left", { buttons: 1 }],
    ["right", { buttons: 2 }],
    ["right", { buttons: 1, ctrlKey: true }],
    ["both", { buttons: 4 }],
    ["point", { buttons: 1, altKey: true }],
    ["point", { buttons: 1, shiftKey: true }],
  ] as const)("makes one %s stroke of %o", ([stroke, held]) => {
    const { mouse, heard } = page();
    mouse("down", held);
    mouse("up");
    expect(heard.strokes).toEqual([`${stroke} 0,0`]);
  });

  test("chords once with two buttons, when the first comes up", () => {
    const { mouse, heard } = page();
    mouse("down", { buttons: 1 });
    mouse("move", { buttons: 3 });
    expect(heard).toMatchObject({ strokes: [], pressed: "both" });
    mouse("move", { buttons: 2 });
    mouse("up");
    expect(heard).toMatchObject({ strokes: ["both 0,0"], pressed: null });
  });

  test.for([
    [true, { strokes: [], panned: { x: 40, y: 0 } }],
    [false, { strokes: ["left 40,0"], panned: { x: 0, y: 0 } }],
  ])("drags the picture if it can pan (%s), and else clicks where it lets go", ([canPan, wanted]) => {
    const { mouse, heard } = page({ canPan });
    mouse("down", { buttons: 1 });
    mouse("move", { buttons: 1, x: 40 });
    mouse("up", { x: 40 });
    expect(heard).toMatchObject(wanted);
  });

  test("steps once for a notch of its wheel, or for many small turns", () => {
    const { send, heard } = page();
    for (const deltaY of [-100, 20, 20, 20]) send("wheel", { deltaY, deltaMode: 0 });
    expect(heard.steps).toEqual([1, -1]);
  });
});

test("the browser's menu and its selection of text stay away", () => {
  const { send } = page();
  expect(["contextmenu", "selectstart"].map((type) => send(type).defaultPrevented)).toEqual([true, true]);
});
