import { effect } from "@preact/signals";
import * as Phaser from "phaser";
import type { StageSize } from "../ui/framing.ts";
import { isMuted } from "../ui/guest.ts";

let started: Promise<Phaser.Game> | undefined;
let awakeUntil = 0;
/** Whoever wakes the game during a frame gets another, however long this one takes. */
let wantsFrame = false;
const isDrowsy = (): boolean => !wantsFrame && performance.now() > awakeUntil;
let scenes = 0;

/** One Phaser game serves the tab for good: browsers allow few WebGL contexts, and its textures are kept. */
function game(): Promise<Phaser.Game> {
  return (started ??= new Promise((resolve) => {
    const made = new Phaser.Game({
      type: Phaser.AUTO,
      parent: null,
      width: 1,
      height: 1,
      transparent: true,
      pixelArt: true,
      banner: false,
      autoFocus: false,
      // Input comes from the element around the canvas, which can hold the focus and be labelled.
      input: { keyboard: false, mouse: false, touch: false, gamepad: false },
      // Effects follow the clock, so that they look alike on a slow device and a fast one.
      fps: { smoothStep: false },
      callbacks: { postBoot: () => resolve(made) },
    });
    made.events.on(Phaser.Core.Events.PRE_STEP, () => (wantsFrame = false));
    made.events.on(Phaser.Core.Events.POST_RENDER, () => {
      // Stopping the loop from inside its own step would let a wake in the same frame start a second loop.
      if (isDrowsy()) setTimeout(() => isDrowsy() && made.loop.sleep());
    });
    made.events.on(Phaser.Core.Events.VISIBLE, () => wake(made));
    made.events.once(Phaser.Core.Events.READY, () => {
      made.renderer.on(Phaser.Renderer.Events.RESTORE_WEBGL, () => wake(made));
      effect(() => void (made.sound.mute = isMuted.value));
    });
  }));
}

// Starting takes a phone a while, which is best spent while the players are still gathering.
void game();

/** Nothing is drawn while nothing moves, which spares a phone's battery. Call this before changing a scene. */
export function wake(phaser: Phaser.Game, ms = 50): void {
  awakeUntil = Math.max(awakeUntil, performance.now() + ms);
  wantsFrame = true;
  phaser.loop.wake();
}

/** Whether the player has asked for less motion. */
export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** A scene that fills an element of the page. */
export abstract class StagedScene extends Phaser.Scene {
  constructor() {
    super(`scene-${scenes++}`);
  }

  /** Called once the scene has been created, and whenever its element changes size. It must call `sizeCanvas`. */
  abstract resized(size: StageSize): void;

  wake(ms?: number): void {
    wake(this.game, ms);
  }

  /**
   * Gives the canvas one pixel for each square of `grain` device pixels. Art that is zoomed that much anyway
   * looks the same, at a fraction of the cost.
   */
  protected sizeCanvas({ width, height, ratio }: StageSize, grain: number): void {
    const [across, down] = [Math.ceil(width / grain), Math.ceil(height / grain)];
    const { canvas, scale } = this.game;
    if (canvas.width !== across || canvas.height !== down) scale.resize(across, down);
    canvas.style.width = `${(across * grain) / ratio}px`;
    canvas.style.height = `${(down * grain) / ratio}px`;
  }

  /** Until the first gesture a browser plays nothing, and sounds that waited for it would all come at once. */
  playSound(name: string, config?: Phaser.Types.Sound.SoundConfig): void {
    if (!this.sound.locked && !document.hidden && this.cache.audio.exists(name))
      this.sound.play(name, config);
  }
}

/** Runs the scene on the tab's canvas, inside the element. Returns the function that takes it off again. */
export function showScene(element: HTMLElement, scene: StagedScene): () => void {
  // So that it can be looked into from the browser's console.
  Object.assign(element, { scene });
  let takeOff: (() => void) | null | undefined;
  void game().then((phaser) => {
    if (takeOff !== null) takeOff = mount(phaser, element, scene);
  });
  return () => {
    takeOff?.();
    takeOff = null;
  };
}

function mount(phaser: Phaser.Game, element: HTMLElement, scene: StagedScene): () => void {
  const { canvas } = phaser;
  const fit = (): void => {
    const ratio = devicePixelRatio;
    const width = Math.max(1, Math.round(element.clientWidth * ratio));
    const height = Math.max(1, Math.round(element.clientHeight * ratio));
    canvas.style.visibility = "";
    scene.resized({ width, height, ratio });
    // Resizing has emptied the canvas. Draw now, or it would blink.
    if (phaser.loop.running) phaser.loop.tick();
    wake(phaser);
  };
  const observer = new ResizeObserver(fit);

  // The loader needs the loop, for however long the network takes.
  const loading = setInterval(() => wake(phaser, 500), 200);
  canvas.style.visibility = "hidden";
  element.prepend(canvas);
  wake(phaser, 500);
  const { key } = scene.sys.settings;
  phaser.scene.add(key, scene, false);
  scene.events.once(Phaser.Scenes.Events.CREATE, () => {
    clearInterval(loading);
    observer.observe(element);
  });
  phaser.scene.start(key);

  return () => {
    clearInterval(loading);
    observer.disconnect();
    phaser.scene.stop(key);
    phaser.scene.remove(key);
    if (canvas.parentElement === element) canvas.remove();
  };
}
