import type { JSX } from "preact";
import { Dialog } from "../../shell/dialog.tsx";

const CONTROLS = [
  ["Open", "Click", "Tap", "Space"],
  ["Flag", "Right-click", "Hold", "F"],
  ["Chord", "Click a number", "Tap a number", "Space"],
  ["Point", "Shift-click", "Hold a number", "P"],
  ["Move", "Drag", "Drag", "Arrows"],
  ["Zoom", "Wheel", "Pinch", "+ − 0"],
];

export function Help({ close }: { close: () => void }): JSX.Element {
  return (
    <Dialog title="How to play" onClose={close}>
      <p>
        Open every cell that has no mine. A number tells how many of the eight cells around it hold one. Each
        mine that anybody opens costs the whole party a life.
      </p>
      <p>When a number has that many flags around it, chord it to open the rest of its neighbours at once.</p>
      <table>
        <thead>
          <tr>
            <td />
            {["Mouse", "Touch", "Keys"].map((device) => (
              <th key={device}>{device}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {CONTROLS.map(([move, ...ways]) => (
            <tr key={move}>
              <th scope="row">{move}</th>
              {ways.map((way) => (
                <td>{way}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}
