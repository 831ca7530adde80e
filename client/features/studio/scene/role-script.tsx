// A sprite's role, edited beside the scene so that its route can be seen.
import earlier from "pixelarticons/svg/chevron-up.svg";
import trash from "pixelarticons/svg/trash.svg";
import undo from "pixelarticons/svg/undo.svg";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { type RoleStep, roleLanguage } from "../../../../shared/scenes/files/role-file.ts";
import { keyOf } from "../../../../shared/scenes/names.ts";
import type { Box, Point } from "../../../../shared/scenes/shapes.ts";
import { linesOf } from "../../../../shared/features/studio/line-file.ts";
import { notifyFailure } from "../../../ui/notice.tsx";
import { freeName } from "../copy-dialog.tsx";
import type { Session } from "../session.ts";
import { ToolButton } from "../ui/buttons.tsx";
import { createThing } from "../workspace.ts";
import { type Editing, SELECT } from "./editing.ts";
import { LineForm } from "./line-form.tsx";
import type { Preview } from "./preview.ts";
import { namesOn } from "./stock.ts";
import { track } from "./track.ts";

const STEP_NAMES: Record<RoleStep["kind"], string> = {
  move: "Go to",
  wait: "Wait, ms",
  speed: "Speed",
  animate: "Animation",
  sound: "Sound",
};

interface RoleProps {
  editing: Editing;
  preview: Preview;
  role: string;
  /** The sprite's id, and where it is placed. */
  sprite: string;
  box: Box;
  animations: string[] | undefined;
  assign: (role: string) => void;
}

export function RoleScript(props: RoleProps): JSX.Element {
  const { editing, preview, role, sprite, box, assign } = props;
  const name = namesOn("roles").find((each) => keyOf(each) === keyOf(role));
  useEffect(() => {
    preview.roles.shown.value = name ?? null;
    return () => {
      preview.roles.shown.value = null;
      if (editing.tool.peek().kind === "point") editing.tool.value = SELECT;
    };
  }, [name]);
  const make = async (): Promise<void> => {
    const thing = { kind: "role", name: role || freeName({ kind: "role", name: `${sprite} walk` }) } as const;
    const home = roleLanguage.write({ kind: "move", x: box.x, y: box.y });
    await createThing(
      thing,
      new Map([["lines.txt", new TextEncoder().encode(`setspeed:0.5\n${home}\nwait:1000\n`)]]),
    );
    assign(thing.name);
  };
  if (name === undefined) {
    return (
      <button type="button" onClick={() => void make().catch(notifyFailure)}>
        Write a new role
      </button>
    );
  }
  const session = preview.roles.all.value.get(name)?.session;
  return session ? <Steps {...props} session={session} /> : <p class="soft">Opening the role…</p>;
}

function Steps({
  editing,
  preview,
  session,
  box,
  animations,
}: RoleProps & { session: Session }): JSX.Element {
  track(preview.roles.all);
  const lines = linesOf(session.doc, roleLanguage);
  const entries = lines.entries.filter(({ declaration, error }) => declaration ?? error);
  const isPointing = editing.tool.value.kind === "point";
  const take = ({ x, y }: Point): void =>
    void lines.add({ kind: "move", x: Math.round(x - box.w / 2), y: Math.round(y - box.h / 2) });
  const more: RoleStep[] = [
    { kind: "wait", ms: 1000 },
    { kind: "speed", speed: 1 },
    { kind: "sound", sound: "chime" },
    ...(animations ?? []).slice(0, 1).map((animation) => ({ kind: "animate", animation }) as const),
  ];
  const stops = entries.filter(({ declaration }) => declaration?.kind === "move");
  const raise = (id: string, over: string): void =>
    lines.move(id, lines.ids[lines.ids.indexOf(over) - 1] ?? null);
  return (
    <>
      <ol class="role-steps" aria-label="Script">
        {entries.map((entry, i) => {
          const { id, declaration: step, error } = entry;
          const above = entries[i - 1]?.id;
          return (
            <li key={id}>
              {step?.kind === "move" && <b title={STEP_NAMES.move}>{stops.indexOf(entry) + 1}</b>}
              {step ? (
                <LineForm
                  said={step}
                  fields={roleLanguage.fieldsOf(step.kind)}
                  label={step.kind === "move" ? undefined : STEP_NAMES[step.kind]}
                  choicesOf={(field) => (field === "sound" ? namesOn("sounds") : animations)}
                  onChange={(next) => lines.update(id, next)}
                />
              ) : (
                <p class="error">{error}</p>
              )}
              <ToolButton
                icon={earlier}
                label="Do this earlier"
                disabled={above === undefined}
                onClick={() => above && raise(id, above)}
              />
              <ToolButton icon={trash} label="Remove this step" onClick={() => lines.remove(id)} />
            </li>
          );
        })}
      </ol>
      <div class="chips" role="group" aria-label="Add a step">
        <button
          type="button"
          aria-pressed={isPointing}
          onClick={() =>
            (editing.tool.value = isPointing
              ? SELECT
              : { kind: "point", hint: "Click each place that it should go to.", take })
          }
        >
          + Stops
        </button>
        {more.map((step) => (
          <button key={step.kind} type="button" onClick={() => lines.add(step)}>
            + {step.kind === "wait" ? "Wait" : STEP_NAMES[step.kind]}
          </button>
        ))}{" "}
        <ToolButton
          icon={undo}
          label="Undo in the role"
          disabled={!session.canUndo.value}
          onClick={() => session.undo()}
        />
      </div>
    </>
  );
}
