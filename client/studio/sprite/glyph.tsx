import brush from "pixelarticons/svg/brush.svg";
import ellipse from "pixelarticons/svg/circle.svg";
import eraser from "pixelarticons/svg/eraser.svg";
import pencil from "pixelarticons/svg/pencil.svg";
import picker from "pixelarticons/svg/pipette.svg";
import rectangle from "pixelarticons/svg/square.svg";
import type { JSX } from "preact";
import fill from "./icons/fill.svg";
import line from "./icons/line.svg";

const GLYPHS = { brush, ellipse, eraser, fill, line, pencil, picker, rectangle };

interface GlyphButtonProps {
  glyph: keyof typeof GLYPHS;
  label: string;
  shortcut?: string;
  isPressed?: boolean;
  isDisabled?: boolean;
  onClick: () => void;
}

export function GlyphButton(props: GlyphButtonProps): JSX.Element {
  const { glyph, label, shortcut, isPressed, isDisabled, onClick } = props;
  return (
    <button
      type="button"
      class="square glyph"
      aria-label={label}
      aria-pressed={isPressed}
      aria-keyshortcuts={shortcut}
      title={shortcut ? `${label} (${shortcut})` : label}
      disabled={isDisabled}
      onClick={onClick}
    >
      <span class="icon" style={{ "--icon": `url("${GLYPHS[glyph]}")` }} aria-hidden="true" />
    </button>
  );
}
