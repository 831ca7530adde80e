import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { showOrigin } from "../../ui/room/pointers.tsx";
import type { Line } from "./chat.ts";
import type { Commons } from "./commons.ts";

const BUBBLE_MS = 4000;
const MS_A_CHARACTER = 50;

/** Over each walker: their name, and what they have just said. They are moved by hand, since that is every frame. */
export function NameTags({ commons }: { commons: Commons }): JSX.Element {
  const layer = useRef<HTMLDivElement>(null);
  const members = commons.company.members.value;
  const lines = commons.chat.lines.value;
  useLayoutEffect(() => {
    const place = (): void => {
      showOrigin(layer.current, commons.scene.camera.framing, 1);
      members.forEach((member, i) => {
        const style = (layer.current?.children[i] as HTMLElement | undefined)?.style;
        const { x, y } = member.place();
        style?.setProperty("--x", String(Math.round(x) + member.figure.size.w / 2));
        style?.setProperty("--y", String(Math.round(y)));
      });
    };
    place();
    return commons.scene.on("drawn", place);
  }, [members]);
  return (
    <div ref={layer} class="name-tags" aria-hidden="true">
      {members.map(({ id, name, isMe }) => {
        const line = lines.findLast(({ walker, text }) => walker === id && text !== undefined);
        return (
          <div key={id} class={isMe ? "name-tag own" : "name-tag"}>
            {line && <Bubble key={line.key} line={line} />}
            <bdi>{name}</bdi>
          </div>
        );
      })}
    </div>
  );
}

function Bubble({ line }: { line: Line }): JSX.Element | null {
  const [isShown, setShown] = useState(true);
  useEffect(() => {
    const timer = setTimeout(
      () => setShown(false),
      BUBBLE_MS + Math.min(200, line.text?.length ?? 0) * MS_A_CHARACTER,
    );
    return () => clearTimeout(timer);
  }, []);
  return isShown ? (
    <p class="bubble">
      <span dir="auto">{line.text}</span>
    </p>
  ) : null;
}
