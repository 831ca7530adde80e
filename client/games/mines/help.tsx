import type { JSX } from "preact";
import type { Board } from "../../../shared/games/mines/board.ts";
import { Dialog } from "../../index.ts";

const CLEARING = [
  ["Flag", "Right-click", "Hold", "F"],
  ["Chord", "Click a number", "Tap a number", "Space"],
  ["Hint", "The bulb", "The bulb", "H"],
];

const controlsOf = ({ duel }: Board): string[][] => [
  ["Open", "Click", "Tap", "Space"],
  ...(duel ? [["Blast", "Blast, then click", "Blast, then tap", "B, Space"]] : CLEARING),
  ["Point", "Shift-click", "Hold a number", "P"],
  ["Move", "Drag", "Drag", "Arrows"],
  ["Zoom", "Wheel", "Pinch", "+ − 0"],
];

export function Help({ board, close }: { board: Board; close: () => void }): JSX.Element {
  return (
    <Dialog title="How to play" onClose={close}>
      <p>A number tells how many of the eight cells around it hold a mine.</p>
      {board.duel ? (
        <p>
          Here you want the mines. Finding one scores and keeps your turn, and {board.duel.goal} win. When you
          are behind you can blast a 5×5 square open, once.
        </p>
      ) : (
        <p>
          Open every cell that has no mine
          {board.race
            ? ", faster than the others, who have the same board. A mine costs a life."
            : ". Each mine that anybody opens costs the whole party a life."}{" "}
          When a number has that many flags around it, chord it to open the rest of its neighbours at once.
        </p>
      )}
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
          {controlsOf(board).map(([move, ...ways]) => (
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
