import type { JSX } from "preact";
import { roleLanguage, type RoleStep } from "../../../../shared/scenes/files/role-file.ts";
import type { EditorProps, StarterProps } from "../editors.ts";
import { LinesText, useLines } from "../ui/lines-text.tsx";

const STEPS: { label: string; step: RoleStep; meaning: string }[] = [
  {
    label: "Speed",
    step: { kind: "speed", speed: 0.5 },
    meaning: "Pixels an update, at 60 updates a second.",
  },
  { label: "Move", step: { kind: "move", x: 100, y: 100 }, meaning: "Walks to a point of the scene." },
  { label: "Wait", step: { kind: "wait", ms: 1000 }, meaning: "In milliseconds." },
  {
    label: "Animation",
    step: { kind: "animate", animation: "Idle" },
    meaning: "Changes to one of the sprite's animations.",
  },
  { label: "Sound", step: { kind: "sound", sound: "chime" }, meaning: "Plays it once." },
];

export function Editor({ session }: EditorProps): JSX.Element {
  const { lines } = useLines(session, roleLanguage);
  return (
    <div class="studio-home">
      <p class="soft">
        A role is a script that a sprite goes round for ever. To draw its route, give it to a sprite in a
        scene.
      </p>
      <LinesText lines={lines} />
      <table>
        <tbody>
          {STEPS.map(({ label, step, meaning }) => (
            <tr key={label}>
              <td>
                <button type="button" onClick={() => lines.add(step)}>
                  + {label}
                </button>
              </td>
              <td>
                <code>{roleLanguage.write(step)}</code>
              </td>
              <td class="soft">{meaning}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Starter({ create }: StarterProps): JSX.Element {
  const files = new Map([["lines.txt", new TextEncoder().encode("setspeed:0.5\nwait:1000\n")]]);
  return (
    <button type="button" class="primary" onClick={() => create(() => files)}>
      Start the script
    </button>
  );
}
