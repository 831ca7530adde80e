import plus from "pixelarticons/svg/plus.svg";
import trash from "pixelarticons/svg/trash.svg";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { PACES } from "../../../../shared/scenes/files/animations-file.ts";
import { FRAME_MS } from "../../../../shared/scenes/frames.ts";
import { foldCase } from "../../../../shared/scenes/names.ts";
import {
  addAnimation,
  deleteAnimation,
  readFrameList,
  renameAnimation,
  setAnimationFrames,
  setAnimationPace,
  type SharedAnimation,
} from "../../../../shared/features/studio/sprite/animations.ts";
import { ErrorText } from "../../../ui/notice.tsx";
import { ToolButton } from "../ui/buttons.tsx";
import { NumberField, TextField } from "../ui/fields.tsx";
import { Panel } from "../ui/panel.tsx";
import type { Easel } from "./easel.ts";

/** Those that a scene plays by itself. */
const USUAL_NAMES = ["Idle", "Walk"];

export function AnimationList({ easel }: { easel: Easel }): JSX.Element {
  const { animations } = easel.sprite.value;
  const chosen = easel.animation;
  function add(): void {
    const names = [...USUAL_NAMES, ...animations.map((_, i) => `Animation${i + 1}`)];
    const name = names.find((each) => animations.every((other) => foldCase(other.name) !== foldCase(each)));
    easel.edit(() => easel.play(addAnimation(easel.doc, name ?? "", [...easel.frames.keys()])));
  }
  return (
    <Panel title="Animations" actions={<ToolButton icon={plus} label="Add an animation" onClick={add} />}>
      {animations.length === 0 && (
        <small class="soft">
          {easel.sprite.value.isAnimated
            ? "With none, a scene plays all the frames in turn."
            : "This sprite is still. An animation or a second frame makes it an animated one."}
        </small>
      )}
      <ul class="sprite-animations" aria-label="Animations" hidden={animations.length === 0}>
        {animations.map((animation) => (
          <li key={animation.line}>
            <button
              type="button"
              class="quiet"
              aria-current={animation === chosen}
              onClick={() => easel.play(animation === chosen ? null : animation.line)}
            >
              {animation.name} <span>{animation.frames.join(" ") || "no frames, not saved"}</span>
            </button>
            {animation === chosen && <AnimationForm easel={easel} animation={animation} />}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function AnimationForm({ easel, animation }: { easel: Easel; animation: SharedAnimation }): JSX.Element {
  const [error, setError] = useState("");
  const [{ doc }, { line, name, frames, ms = FRAME_MS }] = [easel, animation];
  function attempt(change: () => void): void {
    try {
      easel.session.edit(change);
      setError("");
    } catch (thrown) {
      setError((thrown as Error).message);
    }
  }
  return (
    <div class="stack tight">
      <TextField label="Name" value={name} onChange={(to) => attempt(() => renameAnimation(doc, line, to))} />
      <TextField
        label="Frame list"
        value={frames.join(" ")}
        onChange={(to) => attempt(() => setAnimationFrames(doc, line, readFrameList(to)))}
      />
      <NumberField
        label="Milliseconds a frame"
        value={ms}
        {...PACES}
        onChange={(to) => attempt(() => setAnimationPace(line, to))}
      />
      <ErrorText text={error} />
      <div class="row">
        <button
          type="button"
          class="grow"
          onClick={() => attempt(() => setAnimationFrames(doc, line, [...frames, easel.number]))}
        >
          Append frame {easel.number}
        </button>
        <ToolButton
          icon={trash}
          label="Delete the animation"
          onClick={() => attempt(() => deleteAnimation(doc, line))}
        />
      </div>
    </div>
  );
}
