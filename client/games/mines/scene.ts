import * as Phaser from "phaser";
import { publicRandom } from "../../../shared/index.ts";
import type { Board, BoardEvent } from "../../../shared/games/mines/board.ts";
import { type Cell, placeOf } from "../../../shared/games/mines/grid.ts";
import { TILE } from "../../../shared/games/mines/tiles.ts";
import { contentUrl, rgb, StagedScene, type StageSize, Viewport } from "../../engine/index.ts";
import type { Session } from "../../index.ts";
import { Effects, SOUNDS } from "./effects.ts";
import type { Hand } from "./hand.ts";
import { Lawn, SHEET } from "./lawn.ts";
import { cellLooks } from "./looks.ts";

export type MinesSession = Session<Board, BoardEvent>;

interface SceneOptions {
  session: MinesSession;
  commitment: string;
  hand: Hand;
  /** The viewport has changed. */
  moved(viewport: Viewport): void;
}

const SHEET_URL = contentUrl(`Sprites/${SHEET}.png`);
/** It loads with this code, and so has usually come before a match starts. */
const earlySheet = Object.assign(new Image(), { src: SHEET_URL });

/** Draws the session's board. It reads the view and listens to events, and changes nothing. */
export class BoardScene extends StagedScene {
  readonly viewport: Viewport;
  readonly #options: SceneOptions;
  #lawn: Lawn | null = null;
  #effects: Effects | null = null;

  constructor(options: SceneOptions) {
    super();
    const { width, height } = options.session.view;
    // A finger needs large cells more than the board needs a margin.
    const isTouch = matchMedia("(pointer: coarse)").matches;
    const comfortable = options.session.view.end ? 0 : isTouch ? 2 : width > 48 || height > 48 ? 2 : 1;
    this.viewport = new Viewport(width * TILE, height * TILE, {
      least: 0.67,
      most: options.session.role === "screen" ? 24 : 7,
      comfortable,
      margin: isTouch ? 0 : 3,
    });
    this.#options = options;
  }

  preload(): void {
    const frames = { frameWidth: TILE, frameHeight: TILE };
    if (earlySheet.complete && earlySheet.width > 0 && !this.textures.exists(SHEET))
      this.textures.addSpriteSheet(SHEET, earlySheet, frames);
    // The loader passes over a texture that is there already.
    this.load.spritesheet(SHEET, SHEET_URL, frames);
    this.load.on("loaderror", (file: { src: string }) => console.warn(`${decodeURI(file.src)} is missing.`));
  }

  create(): void {
    const { session, commitment, hand } = this.#options;
    const { width, height } = session.view;
    const looks = cellLooks(commitment, hand, session.seat ?? 0);
    const lawn = new Lawn(this, { width, height }, (cell) => looks(session.view, cell));
    const effects = new Effects(this);
    this.#effects = effects;
    this.#lawn = lawn;
    this.#drawFence(width * TILE, height * TILE);
    this.cameras.main.setOrigin(0, 0);
    // The board does not wait for its sounds, which are heard from when they have come.
    for (const name of SOUNDS) this.load.audio(name, contentUrl(`Sounds/${name}.wav`));
    this.load.start();

    const stop = session.listen({
      snapshot: () => {
        lawn.touchAll();
        if (session.view.end) this.look((viewport) => viewport.fit());
        this.wake();
      },
      event: (event, seq) => {
        this.wake();
        if (event.type === "ended") this.look((viewport) => viewport.fit());
        touch(lawn, event);
        const actor = "seat" in event ? event.seat : session.view.duel?.winner;
        const isOwn = actor === undefined || actor === session.seat;
        if (event.type === "hinted") this.#showCell(event.hint.cell);
        // Nobody pans a shared screen, so on a large board it goes where the play is.
        if (event.type === "opened" && (event.seat === null || session.role === "screen"))
          this.#showCell(event.from);
        effects.play(
          session.view,
          event,
          publicRandom(commitment, seq, `${event.type}:${"cell" in event ? event.cell : ""}`),
          isOwn,
        );
      },
    });
    this.events.once(Phaser.Scenes.Events.SHUTDOWN, () => {
      stop();
      lawn.destroy();
      this.#lawn = null;
    });
  }

  override update(): void {
    const { x, y, zoom, visible } = this.viewport;
    this.cameras.main.setZoom(zoom).setScroll(-x / zoom, -y / zoom);
    this.#lawn?.update(visible);
    if (this.#effects?.isPlaying) this.wake();
  }

  resized(size: StageSize): void {
    this.sizeCanvas(size, 1);
    this.cameras.main.setSize(size.width, size.height);
    const isFirst = this.viewport.stage.width === 1;
    this.look((viewport) => viewport.resize(size));
    // On a board larger than the screen, start where the play is.
    const opened = this.#options.session.view.rows.join("").search(/\d/);
    if (isFirst && opened >= 0) this.#showCell(opened);
  }

  look(change: (viewport: Viewport) => void): void {
    if (!this.#lawn) return;
    change(this.viewport);
    this.#options.moved(this.viewport);
    this.wake();
  }

  redraw(cells: Cell[]): void {
    if (!this.#lawn) return;
    for (const cell of cells) this.#lawn.touch(cell);
    this.wake();
  }

  #showCell(cell: Cell): void {
    const { x, y } = placeOf(this.#options.session.view, cell);
    this.look((viewport) => viewport.reveal({ x: (x + 0.5) * TILE, y: (y + 0.5) * TILE }, TILE * 3));
  }

  #drawFence(width: number, height: number): void {
    const fence = this.add.graphics().setDepth(-1);
    fence
      .fillStyle(rgb("bark"))
      .fillRect(-3, -2, width + 6, height + 6)
      .fillRect(-2, -3, width + 4, height + 8);
    fence.fillStyle(rgb("clay")).fillRect(-2, -2, width + 4, height + 4);
    fence.fillStyle(rgb("tan")).fillRect(-2, -2, width + 4, 1);
  }
}

function touch(lawn: Lawn, event: BoardEvent): void {
  if (event.type === "ended") lawn.touchAll();
  if ("cell" in event) lawn.touch(event.cell);
  if (event.type === "misflagged") for (const cell of event.cells) lawn.touch(cell);
  if (event.type !== "opened") return;
  for (const [first, digits] of event.runs) for (let i = 0; i < digits.length; i++) lawn.touch(first + i);
}
