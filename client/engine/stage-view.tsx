import "./stage-view.css";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { showOrigin } from "../ui/room/pointers.tsx";
import type { LiveScene } from "./scenes/live-scene.ts";
import { showScene } from "./stage.ts";

interface StageProps {
  /** Called once. */
  scene: () => LiveScene;
  /** What the picture shows, for those who cannot see it. */
  label: string;
  /** Elements over the scene. `placeStyle` stands each on one of the scene's points. */
  children?: ComponentChildren;
}

/** Runs a scene in all the room that the page has left. */
export function Stage({ scene: make, label, children }: StageProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const scene = make();
    scene.on("drawn", () => showOrigin(element.current, scene.camera.framing, 1));
    return showScene(element.current as HTMLDivElement, scene);
  }, []);
  return (
    <div ref={element} class="scene stage-view" role="img" aria-label={label}>
      <div class="pointers">{children}</div>
    </div>
  );
}
