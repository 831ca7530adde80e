import { signal } from "@preact/signals";
import { EXPLODED, faceOf, FLAG, isToMove, mayBlast, numberOn } from "../../../shared/games/mines/board.ts";
import { type Cell, cellAt, isOnBoard, placeOf } from "../../../shared/games/mines/grid.ts";
import { TILE } from "../../../shared/games/mines/tiles.ts";
import type { GestureListener, Point, Stroke } from "../../engine/index.ts";
import { announce, type Pointers, saved } from "../../index.ts";
import type { Hand, Intent } from "./hand.ts";
import type { BoardScene, MinesSession } from "./scene.ts";

/** Whether a tap sets a flag and a hold opens, instead of the other way round. */
export const tapFlags = saved("mines.tapFlags", false);

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** What the mouse, the fingers and the keys do on the board. */
export class Controls implements GestureListener {
  /** The cell under the mouse, or the one that the keys have moved to. */
  readonly aim = signal<Cell | null>(null);
  /** In a duel: the next move is the blast. */
  readonly isArmed = signal(false);
  readonly #session: MinesSession;
  readonly #scene: BoardScene;
  readonly #hand: Hand;
  readonly #pointers: Pointers;

  constructor(session: MinesSession, scene: BoardScene, hand: Hand, pointers: Pointers) {
    this.#session = session;
    this.#scene = scene;
    this.#hand = hand;
    this.#pointers = pointers;
  }

  hover(at: Point | null): void {
    const cell = at && this.#cellAt(at);
    this.aim.value = cell;
    if (this.isArmed.peek()) this.press(at);
    this.#pointers.move(at && cell !== null ? this.#inCells(at) : null);
  }

  press(at: Point | null, stroke?: Stroke): void {
    this.#hand.press(
      at && this.#canPlay ? this.#cellAt(at) : null,
      this.#armed(stroke === "both" ? "chord" : "dig"),
    );
  }

  stroke(at: Point, stroke: Stroke): void {
    const cell = this.#cellAt(at);
    if (cell === null) return;
    const isOpen = numberOn(this.#session.view, cell) !== null;
    this.#pointers.move(this.#inCells(at));
    if (stroke === "hold" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
    if (stroke === "point" || (stroke === "hold" && isOpen)) return this.#ping(cell);
    const flags = !isOpen && !this.#session.view.duel && (stroke === "hold") !== tapFlags.value;
    const touch = flags ? "flag" : "dig";
    this.#play(
      cell,
      ({ left: "dig", right: "flag", both: "chord", tap: touch, hold: touch } as const)[stroke],
    );
  }

  canPan(): boolean {
    return !this.#scene.viewport.isWhole;
  }

  pan(dx: number, dy: number): void {
    if (this.canPan()) this.#scene.look((viewport) => viewport.pan(dx, dy));
  }

  pinch(factor: number, around: Point): void {
    this.#scene.look((viewport) => viewport.zoomBy(factor, around));
  }

  wheel(direction: 1 | -1, around?: Point): void {
    this.#scene.look((viewport) => viewport.step(direction, around));
  }

  fit(): void {
    this.#scene.look((viewport) => viewport.fit());
  }

  toggleBlast(): void {
    const { view, seat } = this.#session;
    if (this.#canPlay && view.duel && mayBlast(view.duel, seat)) this.isArmed.value = !this.isArmed.peek();
  }

  askForHint(): void {
    if (this.#canPlay && !this.#session.view.duel) void this.#session.act({ type: "hint" });
  }

  key(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const aim = this.aim.peek();
    const arrow = ARROWS[event.key];
    const onAim = (act: (cell: Cell) => void) => (): void => {
      if (aim === null) this.#walk({ x: 0, y: 0 }, 0);
      else if (!event.repeat) act(aim);
    };
    const dig = onAim((cell) => this.#play(cell, "dig"));
    const keys: Record<string, () => void> = {
      " ": dig,
      enter: dig,
      f: onAim((cell) => this.#play(cell, "flag")),
      b: () => this.toggleBlast(),
      h: () => this.askForHint(),
      p: onAim((cell) => this.#ping(cell)),
      "+": () => this.wheel(1),
      "=": () => this.wheel(1),
      "-": () => this.wheel(-1),
      "0": () => this.fit(),
    };
    // On a keyboard with other letters, such as a Greek one, the key in F's place still flags.
    const act =
      keys[event.key.toLowerCase()] ??
      (/^[a-z]$/i.test(event.key) ? undefined : keys[event.code.replace("Key", "").toLowerCase()]);
    if (!arrow && !act) return;
    event.preventDefault();
    if (arrow) this.#walk(arrow, event.shiftKey ? 5 : 1);
    else act?.();
  }

  get #canPlay(): boolean {
    return isToMove(this.#session.view, this.#session.seat);
  }

  #armed(intent: Intent): Intent {
    return this.isArmed.peek() && intent === "dig" ? "blast" : intent;
  }

  #play(cell: Cell, intent: Intent): void {
    if (this.#canPlay) this.#hand.play(cell, this.#armed(intent));
    this.isArmed.value = false;
  }

  #ping(cell: Cell): void {
    const { x, y } = placeOf(this.#session.view, cell);
    this.#pointers.ping({ x: x + 0.5, y: y + 0.5 });
  }

  /** The first key only shows where the keys are: in the middle of what is in view. */
  #walk(direction: Point, steps: number): void {
    const board = this.#session.view;
    const aim = this.aim.peek();
    const { left, top, right, bottom } = this.#scene.viewport.visible;
    const from =
      aim === null ? { x: (left + right) / 2 / TILE, y: (top + bottom) / 2 / TILE } : placeOf(board, aim);
    const along = (at: number, step: number, size: number): number =>
      Math.min(size - 1, Math.max(0, Math.floor(at) + (aim === null ? 0 : step * steps)));
    const [x, y] = [along(from.x, direction.x, board.width), along(from.y, direction.y, board.height)];

    const cell = cellAt(board, x, y);
    this.aim.value = cell;
    this.#scene.look((viewport) => viewport.reveal({ x: (x + 0.5) * TILE, y: (y + 0.5) * TILE }, TILE * 1.5));
    this.#pointers.move({ x: x + 0.5, y: y + 0.5 });
    const face = faceOf(board, cell);
    const state = numberOn(board, cell) ?? (face === FLAG ? "flag" : face === EXPLODED ? "mine" : "covered");
    announce(`Row ${y + 1}, column ${x + 1}: ${state}`);
  }

  #inCells(at: Point): Point {
    const { x, y } = this.#scene.viewport.toArt(at);
    return { x: x / TILE, y: y / TILE };
  }

  #cellAt(at: Point): Cell | null {
    const { x, y } = this.#inCells(at);
    const { stage } = this.#scene.viewport;
    const isInView =
      at.x >= 0 && at.y >= 0 && at.x * stage.ratio < stage.width && at.y * stage.ratio < stage.height;
    const board = this.#session.view;
    return isInView && isOnBoard(board, x, y) ? cellAt(board, Math.floor(x), Math.floor(y)) : null;
  }
}
