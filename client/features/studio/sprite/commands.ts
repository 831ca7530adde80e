// What the editor's buttons and keys do.
import left from "pixelarticons/svg/arrow-left.svg";
import right from "pixelarticons/svg/arrow-right.svg";
import fit from "pixelarticons/svg/aspect-ratio.svg";
import copy from "pixelarticons/svg/copy.svg";
import mirror from "pixelarticons/svg/flip-horizontal-2.svg";
import upend from "pixelarticons/svg/flip-vertical-2.svg";
import grid from "pixelarticons/svg/grid-3x3.svg";
import plus from "pixelarticons/svg/plus.svg";
import trash from "pixelarticons/svg/trash.svg";
import zoomIn from "pixelarticons/svg/zoom-in.svg";
import zoomOut from "pixelarticons/svg/zoom-out.svg";
import { flip, shift } from "../../../../shared/features/studio/pictures/picture.ts";
import { addFrame, deleteFrame, moveFrame } from "../../../../shared/features/studio/sprite/frames.ts";
import type { Shortcut } from "../ui/shortcuts.ts";
import type { Easel } from "./easel.ts";
import type { Lens } from "./lens.ts";

export interface Command extends Shortcut {
  run: () => void;
  /** With one, it has a button too. */
  icon?: string;
  isOn?: boolean;
  disabled?: boolean;
}

const ARROWS = { Left: [-1, 0], Right: [1, 0], Up: [0, -1], Down: [0, 1] } as const;

export function frameCommands(easel: Easel): Command[] {
  const { doc } = easel;
  const add = (isCopy: boolean) => () => easel.edit(() => easel.choose(addFrame(doc, easel.frame, isCopy)));
  const move = (by: number) => () => easel.edit(() => moveFrame(doc, easel.frame, easel.number + by));
  const turn = (by: number) => () => easel.choose(easel.frames.at((easel.number + by) % easel.frames.length));
  const remove = (): void => easel.edit(() => deleteFrame(doc, easel.frame));
  const last = easel.frames.length - 1;
  return [
    { keys: "N", does: "Add a frame", icon: plus, run: add(false) },
    { keys: "Shift+N", does: "Duplicate the frame", icon: copy, run: add(true) },
    {
      keys: "PageUp",
      does: "Move the frame earlier",
      icon: left,
      run: move(-1),
      disabled: easel.number === 0,
    },
    {
      keys: "PageDown",
      does: "Move the frame later",
      icon: right,
      run: move(1),
      disabled: easel.number === last,
    },
    { keys: "Delete", does: "Delete the frame", icon: trash, run: remove, disabled: last === 0 },
    { keys: "ArrowLeft", does: "The frame before", run: turn(-1) },
    { keys: "ArrowRight", does: "The next frame", run: turn(1) },
  ];
}

export function stageCommands(easel: Easel, lens: Lens): Command[] {
  const { hasGrid, guide } = easel;
  const flipper = (isUpsideDown: boolean) => () => easel.edit(() => flip(easel.picture, isUpsideDown));
  return [
    { keys: "-", does: "Zoom out", icon: zoomOut, run: () => lens.step(-1) },
    { keys: "+", does: "Zoom in", icon: zoomIn, run: () => lens.step(1) },
    { keys: "=", does: "Zoom in", run: () => lens.step(1) },
    { keys: "0", does: "Fit", icon: fit, run: () => lens.fit() },
    { keys: "G", does: "Grid", icon: grid, isOn: hasGrid.value, run: () => (hasGrid.value = !hasGrid.value) },
    { keys: "H", does: "Flip left to right", icon: mirror, run: flipper(false) },
    { keys: "V", does: "Flip upside down", icon: upend, run: flipper(true) },
    {
      keys: "O",
      does: "The frame before as the guide",
      run: () => (guide.value = guide.value === "previous" ? "none" : "previous"),
    },
    ...Object.entries(ARROWS).map(([way, [x, y]]) => ({
      keys: `Shift+Arrow${way}`,
      does: `Nudge the drawing ${way.toLowerCase()}`,
      run: () => easel.edit(() => shift(easel.picture, x, y)),
    })),
  ];
}
