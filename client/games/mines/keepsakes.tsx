// Ways to take a finished board away: as a file, or as a challenge to a friend.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Replay } from "../../../shared/index.ts";
import type { MinesConfig } from "../../../shared/games/mines/config.ts";
import { writeBoardFile, WRITTEN_EXTENSIONS } from "../../../shared/games/mines/formats/write-board-file.ts";
import { type BoardPlan, planOfLayout } from "../../../shared/games/mines/formats/board-plan.ts";
import { writeTathamId } from "../../../shared/games/mines/formats/tatham.ts";
import { isMine } from "../../../shared/games/mines/layout.ts";
import type { MinesEvent } from "../../../shared/games/mines/state.ts";
import {
  challengePath,
  Dialog,
  ErrorText,
  fetchReplay,
  Icon,
  SharedLink,
  useLoaded,
  useTask,
} from "../../index.ts";
import type { MinesProps } from "./board-view.tsx";

function firstOpened({ entries }: Replay): number | undefined {
  const events = entries
    .flatMap((entry) => entry.events as MinesEvent[])
    .map((event) => (event.type === "lane" ? event.event : event));
  return events.find((event) => event.type === "opened")?.from;
}

function save(plan: BoardPlan, extension: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([writeBoardFile(plan, extension) as BlobPart]));
  link.download = `board-${plan.width}x${plan.height}${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

export function Keepsakes(room: MinesProps): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <button type="button" class="quiet" onClick={() => setIsOpen(true)}>
        <Icon name="share" /> Share the board
      </button>
      {isOpen && (
        <Dialog title="Share the board" onClose={() => setIsOpen(false)}>
          <Offers {...room} />
        </Dialog>
      )}
    </>
  );
}

function Offers({ session: { view: board }, facts }: MinesProps): JSX.Element {
  const { value: replay, problem } = useLoaded(() => fetchReplay(facts.match), facts.match);
  const task = useTask();
  if (!replay || !board.end) return <ErrorText text={problem?.message} />;

  const { layout } = board.end;
  const first = firstOpened(replay);
  const plan = planOfLayout(board, layout, first === undefined || isMine(layout, first) ? undefined : first);
  const played = replay.config as MinesConfig;
  // A drawn board has no seed that could be typed, so its challenge carries the board itself.
  const hasSeed = played.seed !== undefined && played.mode !== "duel";
  const config = hasSeed ? { ...played, mode: "coop", seconds: undefined } : { board: writeTathamId(plan) };
  return (
    <>
      <p>Challenge a friend to the same board, from the same start.</p>
      <SharedLink label="Challenge link" path={challengePath({ game: "mines", config })} />
      <div class="row wrap">
        {WRITTEN_EXTENSIONS.map((extension) => (
          <button
            key={extension}
            type="button"
            class="grow"
            aria-label={`Download as ${extension}`}
            onClick={() => task.run(async () => save(plan, extension))}
          >
            <Icon name="download" /> {extension}
          </button>
        ))}
      </div>
      <ErrorText text={task.error} />
    </>
  );
}
