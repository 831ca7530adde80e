import again from "pixelarticons/svg/reload.svg";
import back from "pixelarticons/svg/arrow-left.svg";
import bomb from "pixelarticons/svg/bomb.svg";
import chat from "pixelarticons/svg/message.svg";
import clock from "pixelarticons/svg/clock.svg";
import close from "pixelarticons/svg/close.svg";
import copy from "pixelarticons/svg/copy.svg";
import crown from "pixelarticons/svg/crown.svg";
import download from "pixelarticons/svg/download.svg";
import eye from "pixelarticons/svg/eye.svg";
import fit from "pixelarticons/svg/aspect-ratio.svg";
import flag from "pixelarticons/svg/flag.svg";
import help from "pixelarticons/svg/circle-question.svg";
import invite from "pixelarticons/svg/user-plus.svg";
import lock from "pixelarticons/svg/lock.svg";
import more from "pixelarticons/svg/more-vertical.svg";
import muted from "pixelarticons/svg/mic-off.svg";
import hint from "pixelarticons/svg/lightbulb.svg";
import pause from "pixelarticons/svg/pause.svg";
import share from "pixelarticons/svg/share.svg";
import play from "pixelarticons/svg/play.svg";
import screen from "pixelarticons/svg/tv.svg";
import send from "pixelarticons/svg/send.svg";
import silence from "pixelarticons/svg/volume-x.svg";
import sound from "pixelarticons/svg/volume-3.svg";
import trophy from "pixelarticons/svg/trophy.svg";
import user from "pixelarticons/svg/user.svg";
import quick from "pixelarticons/svg/zap.svg";
import zoomIn from "pixelarticons/svg/zoom-in.svg";
import zoomOut from "pixelarticons/svg/zoom-out.svg";
import type { JSX } from "preact";

const ICONS = {
  again,
  back,
  bomb,
  chat,
  clock,
  close,
  copy,
  crown,
  download,
  eye,
  fit,
  flag,
  hint,
  pause,
  share,
  help,
  invite,
  lock,
  more,
  muted,
  play,
  screen,
  send,
  silence,
  sound,
  trophy,
  user,
  quick,
  zoomIn,
  zoomOut,
};

export type IconName = keyof typeof ICONS;

/** An icon in the colour of the text around it. Without a label it is decoration. */
export function Icon({ name, label }: { name: IconName; label?: string }): JSX.Element {
  const style = { "--icon": `url("${ICONS[name]}")` };
  if (label === undefined) return <span class="icon" style={style} aria-hidden="true" />;
  return <span class="icon" style={style} role="img" aria-label={label} title={label} />;
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
}

/** A square button that shows an icon, and has a label for screen readers. */
export function IconButton({ icon, label, onClick }: IconButtonProps): JSX.Element {
  return (
    <button type="button" class="square quiet" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
