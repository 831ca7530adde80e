import { expect, test } from "vitest";
import { Camera } from "./camera.ts";

const cameraOn = (stage, more = {}) => Object.assign(new Camera(), { stage, ...more });
const LAPTOP = { width: 1200, height: 720, ratio: 1 };

test("the zoom is a whole number of device pixels, between the least and the most", () => {
  expect(cameraOn(LAPTOP).zoom).toBe(3);
  const phone = cameraOn({ width: 1024, height: 2215, ratio: 2.625 }, { leastZoom: 1, mostZoom: 4 });
  const grainAt = (zoom) => (phone.zoomTo(zoom), phone.grain);
  expect([0.01, 2, 99].map(grainAt)).toEqual([3, 5, 10]);
});

test("it follows at its speed, and stays inside its area", () => {
  const camera = cameraOn(LAPTOP, { speed: 100, area: { x: 0, y: 0, w: 1000, h: 100 } });
  camera.follow(() => ({ x: 5000, y: 0 }));
  expect([camera.update(500), camera.view]).toEqual([true, { x: 50, y: -70, w: 400, h: 240 }]);
  expect([camera.update(9000), camera.view.x]).toEqual([false, 600]);
  camera.moveBy(-25, 0);
  camera.update(9000);
  expect(camera.view.x).toBe(575);
});

test.for([0.25, 1, 5])("at zoom %d the point under the pointer stays there", (zoom) => {
  const camera = cameraOn(LAPTOP);
  const pointer = { x: 300, y: 90 };
  expect(camera.toScene(pointer)).toEqual({ x: -100, y: -90 });
  camera.zoomTo(zoom, pointer);
  expect(camera.toScene(pointer)).toEqual({ x: -100, y: -90 });
  expect(camera.toScreen({ x: -100, y: -90 })).toEqual(pointer);
});
