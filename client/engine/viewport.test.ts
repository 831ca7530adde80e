import { expect, test } from "vitest";
import { Viewport } from "./viewport.ts";

const UPRIGHT = { width: 800, height: 1600, ratio: 2 };
const TURNED = { width: 1600, height: 800, ratio: 2 };

function onPhone(side) {
  const viewport = new Viewport(side, side, { least: 0.5, most: 7, comfortable: 2, margin: 0 });
  viewport.resize(UPRIGHT);
  return viewport;
}

test("a small picture is centred at the largest whole zoom, and cannot be dragged away", () => {
  const viewport = onPhone(96);
  viewport.pan(50, 50);
  expect(viewport).toMatchObject({ zoom: 8, x: 16, y: 416, isWhole: true });
});

test("a large one starts at a comfortable zoom, and shows whole on request, also after a turn", () => {
  const viewport = onPhone(400);
  expect(viewport).toMatchObject({ zoom: 4, isWhole: false });
  viewport.fit();
  viewport.resize(TURNED);
  expect(viewport).toMatchObject({ zoom: 2, visible: { left: 0, top: 0, right: 400, bottom: 400 } });
});

test("a slow pinch adds up, keeps the point between the fingers, and ends at the limits", () => {
  const viewport = onPhone(1000);
  const between = { x: 100, y: 300 };
  expect(viewport.toArt(between)).toEqual({ x: 450, y: 450 });
  for (let i = 0; i < 10; i++) viewport.zoomBy(2 ** 0.1, between);
  expect([viewport.zoom, viewport.toArt(between)]).toEqual([8, { x: 450, y: 450 }]);
  expect([100, 0.001].map((factor) => (viewport.zoomBy(factor, between), viewport.zoom))).toEqual([14, 1]);
});

test("a drag follows the finger, up to a little past the edge", () => {
  const viewport = onPhone(1000);
  viewport.pan(-100, 0);
  expect(viewport.toArt({ x: 100, y: 400 })).toEqual({ x: 500, y: 500 });
  viewport.pan(9000, 9000);
  expect(viewport.toArt({ x: 24, y: 24 })).toEqual({ x: 0, y: 0 });
});

test("turning the phone keeps the zoom and the middle that the user chose", () => {
  const viewport = onPhone(1000);
  viewport.step(1);
  viewport.pan(-100, 50);
  viewport.resize(TURNED);
  expect([viewport.zoom, viewport.toArt({ x: 400, y: 200 })]).toEqual([5, { x: 540, y: 480 }]);
});

test("a point is revealed by the least pan that shows its margin", () => {
  const viewport = onPhone(1000);
  viewport.reveal({ x: 700, y: 500 }, 10);
  expect(viewport.visible).toEqual({ left: 510, top: 300, right: 710, bottom: 700 });
});
