// One person's view of a sprite: what the document holds now, and what they have chosen in it.
import { computed, signal } from "@preact/signals";
import type * as Y from "yjs";
import type { Pixels } from "../../../../shared/scenes/png.ts";
import { clamp, type Point } from "../../../../shared/scenes/shapes.ts";
import { crop, faultOf, type SharedPicture } from "../../../../shared/features/studio/pictures/picture.ts";
import { animationsOf, type SharedAnimation } from "../../../../shared/features/studio/sprite/animations.ts";
import { isAnimated } from "../../../../shared/features/studio/sprite/codec.ts";
import { framesOf, pictureOf, type Size, sizeOf } from "../../../../shared/features/studio/sprite/frames.ts";
import { notify } from "../../../ui/notice.tsx";
import type { Session } from "../session.ts";
import { Painter } from "./painter.ts";

export type GuideKind = "none" | "previous" | "picture";

export class Easel {
  readonly session: Session;
  readonly doc: Y.Doc;
  readonly painter = new Painter((change) => this.edit(change));
  readonly hasGrid = signal(true);
  readonly guide = signal<GuideKind>("none");
  /** The address of the user's own picture. It never leaves this page. */
  readonly guideUrl = signal<string | null>(null);
  readonly guideStrength = signal(40);
  readonly #edits = signal(0);
  readonly #chosen = signal({ id: "", number: 0 });
  readonly #played = signal<SharedAnimation["line"] | null>(null);

  /** New after every edit, so that whatever reads it follows the document. */
  readonly sprite = computed(() => ({
    edits: this.#edits.value,
    frames: framesOf(this.doc),
    animations: animationsOf(this.doc),
    isAnimated: isAnimated(this.doc),
  }));

  constructor(session: Session) {
    [this.session, this.doc] = [session, session.doc];
    this.choose(this.frames[0]);
  }

  /** Gives the function that stops following. */
  follow(): () => void {
    const onEdit = (): void => {
      this.#edits.value++;
      this.choose(this.frame);
    };
    onEdit();
    this.doc.on("update", onEdit);
    return () => {
      this.doc.off("update", onEdit);
      URL.revokeObjectURL(this.guideUrl.value ?? "");
    };
  }

  get frames(): string[] {
    return this.sprite.value.frames;
  }

  /** The chosen frame wherever it has moved to, or the one that took its place. */
  get number(): number {
    const { id, number } = this.#chosen.value;
    return this.frames.includes(id) ? this.frames.indexOf(id) : clamp(number, 0, this.frames.length - 1);
  }

  get frame(): string {
    return this.frames[this.number] ?? "";
  }

  get picture(): SharedPicture {
    return pictureOf(this.doc, this.frame);
  }

  get size(): Size {
    return sizeOf(this.doc, this.frame);
  }

  /** The one in the preview. With none, it plays every frame. */
  get animation(): SharedAnimation | undefined {
    return this.sprite.value.animations.find(({ line }) => line === this.#played.value);
  }

  get playedFrames(): number[] {
    return this.animation?.frames ?? [...this.frames.keys()];
  }

  play(line: SharedAnimation["line"] | null): void {
    this.#played.value = line;
  }

  choose(id: string | undefined): void {
    if (id !== undefined) this.#chosen.value = { id, number: framesOf(this.doc).indexOf(id) };
  }

  /** With the stroke under way. */
  shown(number: number): Pixels | null {
    const id = this.frames[number];
    return id === undefined ? null : this.painter.shown(pictureOf(this.doc, id));
  }

  /** A frame whose file is missing gets a picture from the first stroke. */
  startStroke(point: Point, event: PointerEvent): void {
    const { picture, size } = this;
    if (!this.shown(this.number) && !faultOf(picture)) {
      this.edit(() => crop(picture, { x: 0, y: 0, w: size.width, h: size.height }));
    }
    this.painter.down(picture, point, event);
  }

  /** Makes one change, or says why not. */
  edit(change: () => void): void {
    try {
      this.session.edit(change);
    } catch (error) {
      notify((error as Error).message);
    }
  }
}
