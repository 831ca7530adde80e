// Runs in the browser: one scene in the real engine, on a clock that the test sets.
import { following } from "../../shared/scenes/controller.ts";
import { Actor } from "../../client/engine/scenes/actor.ts";
import { fetchScene } from "../../client/engine/scenes/content.ts";
import { Controls } from "../../client/engine/scenes/controls.ts";
import { LiveScene } from "../../client/engine/scenes/live-scene.ts";
import { showScene } from "../../client/engine/stage.ts";
import { Api } from "../../client/net/api.ts";

const element = document.body;
const engine = { time: 0, seed: "seed", Actor, Controls, following, element };
let takeOff;

/** Resolves once a whole frame has been drawn. */
engine.drawn = async () => {
  for (let frame = 0; frame < 2; frame++) {
    await new Promise((resolve) => {
      const stop = engine.scene.on("drawn", () => resolve(stop()));
      engine.scene.wake();
    });
  }
};

engine.open = async (name) => {
  takeOff?.();
  const scene = new LiveScene({ seed: () => engine.seed, time: () => engine.time, restMs: 1000 });
  engine.scene = scene;
  takeOff = showScene(element, scene);
  await scene.show(await fetchScene(new Api(new URL(".", document.baseURI).href), name));
  await engine.drawn();
};

window.engine = engine;
