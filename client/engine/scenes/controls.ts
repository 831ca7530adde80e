import type { Point } from "../../../shared/scenes/shapes.ts";
import { type Bindings, KeysAndPads } from "../../ui/keys-and-pads.ts";
import type { Camera } from "./camera.ts";

const CLICKS_KEPT = 32;

/** Keyboard, pointer and gamepad, for one scene. */
export class Controls<Action extends string> extends KeysAndPads<Action> {
  /** The pointer has gone down, at this point of the scene. */
  onPoint: (at: Point) => void = () => {};
  readonly #element: HTMLElement;
  readonly #camera: Camera;
  #pointer: Point | null = null;
  #pressedBy: number | null = null;
  #clicks: number[] = [];

  constructor(element: HTMLElement, camera: Camera, bindings: Bindings<Action>) {
    super(bindings);
    this.#element = element;
    this.#camera = camera;
    const options = { signal: this.stopped };
    element.addEventListener("pointerdown", (event) => this.#pointerDown(event), options);
    element.addEventListener("pointermove", (event) => event.isPrimary && this.#point(event), options);
    element.addEventListener("lostpointercapture", () => (this.#pressedBy = null), options);
    element.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  }

  /** Where the pointer is in the scene, now: it changes when the camera does. */
  get pointer(): Point | null {
    return this.#pointer && this.#camera.toScene(this.#pointer);
  }

  get isPointerDown(): boolean {
    return this.#pressedBy !== null;
  }

  /** When the last clicks or taps began, oldest first, by `performance.now`. */
  clickTimes(count: number): number[] {
    return this.#clicks.slice(Math.max(0, this.#clicks.length - count));
  }

  #pointerDown(event: PointerEvent): void {
    if (!event.isPrimary || event.button !== 0) return;
    this.#element.setPointerCapture(event.pointerId);
    this.#pressedBy = event.pointerId;
    this.#clicks = [...this.clickTimes(CLICKS_KEPT - 1), event.timeStamp];
    this.onPoint(this.#camera.toScene(this.#point(event)));
  }

  #point({ clientX, clientY }: PointerEvent): Point {
    const { left, top } = this.#element.getBoundingClientRect();
    return (this.#pointer = { x: clientX - left, y: clientY - top });
  }
}
