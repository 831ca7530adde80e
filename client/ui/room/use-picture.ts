import { useEffect, useState } from "preact/hooks";

/** The session's picture, for a component that should be drawn again for every frame of the screen. */
export function usePicture<View>(session: { picture(): View }): View {
  const [, setTime] = useState(0);
  useEffect(() => {
    let frame = requestAnimationFrame(function draw(now) {
      frame = requestAnimationFrame(draw);
      setTime(now);
    });
    return () => cancelAnimationFrame(frame);
  }, []);
  return session.picture();
}
