// One line under the clock, for what has just happened and for a hint the first time that it matters.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted, SCREEN } from "../../../shared/index.ts";
import type { LanternsEvent } from "../../../shared/games/lanterns/state.ts";
import { announce, nameOf, saved } from "../../index.ts";
import type { Moment } from "./moments.ts";
import type { LanternsProps, LanternsSession } from "./room.ts";
import type { NightScene } from "./scene.ts";

const SHOWN_MS = { news: 2200, hint: 4500 };
const WORTH_A_TRIP = 3;

const HINTS = {
  home: "Take them home to your hearth to score.",
  spirit: "A spirit is chasing you! Shut your lantern, or dash away.",
  leak: "A shut lantern hides you, but it leaks and catches nothing.",
};
type Hint = keyof typeof HINTS;

const given = saved<string[]>("lanterns.hints", []);

function hintFor(moment: Moment, carried: number): Hint | null {
  if (moment === "caught" && carried >= WORTH_A_TRIP) return "home";
  if (moment === "shut") return "leak";
  return moment === "chased" ? "spirit" : null;
}

/** Of a spill that the viewer had a part in, or on a shared screen of any. */
function spillText(event: LanternsEvent & { type: "spilled" }, session: LanternsSession): string | null {
  const { seat, by, count } = event;
  const { viewer } = session.view;
  if (seat === null || count === null || viewer === null) return null;
  const [facts, load] = [session.facts.peek(), counted(count, "firefly", "fireflies")];
  if (by === viewer) return `You made ${nameOf(facts, seat)} spill ${load}!`;
  if (seat !== viewer && viewer !== SCREEN) return null;
  const who = by === "spirit" ? "A spirit" : by === null ? "Somebody" : nameOf(facts, by);
  return `${who} made ${seat === viewer ? "you" : nameOf(facts, seat)} spill ${load}.`;
}

export function News({ session, scene }: LanternsProps & { scene: NightScene }): JSX.Element {
  const [line, setLine] = useState<{ text: string; kind: keyof typeof SHOWN_MS } | null>(null);

  useEffect(() => {
    const stopMoments = scene.onMoment((moment) => {
      if (moment === "last-call")
        return setLine({ text: "Dawn is near: points count double!", kind: "hint" });
      const hint = session.seat === null ? null : hintFor(moment, session.view.me?.carried ?? 0);
      if (!hint || given.value.includes(hint)) return;
      given.set([...given.value, hint]);
      setLine({ text: HINTS[hint], kind: "hint" });
    });
    const stopEvents = session.listen({
      event(event) {
        const text = event.type === "spilled" && spillText(event, session);
        if (text) setLine({ text, kind: "news" });
        if (event.type !== "banked" || event.seat !== session.seat) return;
        announce(`You brought home ${counted(event.points, "point")}.`);
        setLine((shown) => (shown?.text === HINTS.home ? null : shown));
      },
    });
    return () => (stopMoments(), stopEvents());
  }, []);

  useEffect(() => {
    const timer = line && setTimeout(() => setLine(null), SHOWN_MS[line.kind]);
    return () => clearTimeout(timer ?? undefined);
  }, [line]);

  return (
    <div class="night-news" role="status">
      {line && (
        <p key={line.text} class={line.kind}>
          {line.text}
        </p>
      )}
    </div>
  );
}
