import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GameInfo, MatchReport } from "../../../shared/core/protocol.ts";
import type { BenchStatus, Inspected } from "../../../shared/features/workbench/protocol.ts";
import { useLoaded, useTask } from "../../ui/hooks.ts";
import { api } from "../../ui/host.ts";
import { ErrorText } from "../../ui/notice.tsx";
import { compactJson } from "./compact-json.ts";
import { FaultNote, usePageFault } from "./faults.tsx";
import { Journal, TestTab } from "./journal.tsx";
import { SeatFrame } from "./seat-frame.tsx";
import { type Place, SourceTab } from "./source.tsx";
import { addSeat, asLeader, devApi, isScreen, newTable, table, toggleScreen } from "./table.ts";

const ASK_EVERY_MS = 250;
const TABS = ["State", "Code", "Test"] as const;

/** Up to four pages stand in one row, and up to eight in two. A screen counts as two. */
function columnsFor(pages: number): number {
  const rows = pages <= 4 ? 1 : pages <= 8 ? 2 : 3;
  return Math.max(1, Math.ceil(pages / rows));
}

export function Workbench(): JSX.Element {
  const { code, frames } = table.value;
  const hasScreen = frames.some(isScreen);
  const task = useTask();
  /** The entry that has been stepped back to. */
  const [at, setAt] = useState<number | null>(null);
  const [tab, setTab] = useState<(typeof TABS)[number]>("State");
  const [place, setPlace] = useState<Place>({ name: "rules.ts", line: 1 });
  const status = useLoaded(() => devApi.get<BenchStatus>(`status/${code || "none"}`), code, ASK_EVERY_MS);
  const { edition, stamp, broken, thrown } = status.value ?? {};
  const games = useLoaded(() => api.get<GameInfo[]>("games"), edition).value ?? [];
  const inspected = useLoaded(
    async () =>
      code === "" ? undefined : devApi.get<Inspected>(`rooms/${code}${at === null ? "" : `?at=${at}`}`),
    // The past does not change, and a real-time match goes on meanwhile.
    `${code} ${edition} ${at ?? stamp}`,
  );
  const match = inspected.value;
  const room = useLoaded(
    async () => (code === "" ? undefined : api.get<MatchReport>(`matches/${code}`, frames.at(-1)?.token)),
    code,
    2 * ASK_EVERY_MS,
  ).value;
  const pageFault = usePageFault(edition);
  const game = games.find(({ id }) => id === match?.replay.game)?.id ?? games[0]?.id;

  const needsTable = code === "" || inspected.problem?.code === "not-found";
  useEffect(() => {
    if (needsTable && game) task.run(() => newTable(game));
  }, [needsTable, game]);
  useEffect(() => setAt(null), [match?.id]);

  const playAgain = (upTo: number): void =>
    task.run(async () => {
      const { stop } = await devApi.post<{ stop: Inspected["stale"] }>(`rooms/${code}/play-again`, { upTo });
      setAt(null);
      if (stop) throw new Error(`It stopped before entry ${stop.seq}. ${stop.why}`);
    });
  const openCode = (wanted: Place): void => {
    setPlace(wanted);
    setTab("Code");
  };
  const command = (name: string) => (): void => task.run(() => asLeader(match?.leader ?? null, name));

  return (
    <div class="bench">
      <header class="row wrap">
        <h1 class="grow">Workbench</h1>
        {match?.phase === "lobby" && (
          <button type="button" class="primary" onClick={command("start")}>
            Start
          </button>
        )}
        <button type="button" disabled={!room?.vacancy || room.locked} onClick={() => task.run(addSeat)}>
          Add a seat
        </button>
        <button
          type="button"
          disabled={!room?.botVacancy || room.phase === "finished"}
          onClick={command("bots")}
        >
          Add a bot
        </button>
        <button
          type="button"
          aria-pressed={hasScreen}
          onClick={() => task.run(() => toggleScreen(match?.leader ?? null))}
        >
          Big screen
        </button>
        {games.map(({ id, title }) => (
          <button key={id} type="button" onClick={() => task.run(() => newTable(id))}>
            {games.length === 1 ? "New room" : `New room: ${title}`}
          </button>
        ))}
      </header>
      <div class="notes stack tight">
        <ErrorText
          text={
            task.error ||
            (status.problem && "parea dev is not running. Trying again…") ||
            inspected.problem?.message
          }
        />
        {broken && (
          <FaultNote
            title="That edit does not load. The last good code is running."
            fault={broken}
            open={openCode}
          />
        )}
        {thrown && thrown.match === match?.id && (
          <FaultNote title="The rules threw." fault={thrown} open={openCode} />
        )}
        {pageFault && <FaultNote title="A page threw." fault={pageFault} open={openCode} />}
        {match?.stale && (
          <div class="error row wrap" role="alert">
            <p class="grow">
              <b>Entry {match.stale.seq} does not fit these rules.</b> {match.stale.why}
            </p>
            <button type="button" onClick={() => playAgain(match.replay.entries.length)}>
              Play its inputs again
            </button>
            <button type="button" onClick={() => playAgain(0)}>
              Start anew
            </button>
          </div>
        )}
      </div>
      <main class="seats" style={{ "--columns": columnsFor(frames.length + Number(hasScreen)) }}>
        {frames.map((frame) => (
          <SeatFrame
            key={`${code} ${frame.link}`}
            code={code}
            frame={frame}
            match={match}
            isPast={at !== null}
          />
        ))}
      </main>
      <aside class={tab === "State" ? "stack tight" : "stack tight wide"}>
        <div class="row">
          {TABS.map((name) => (
            <button
              key={name}
              type="button"
              class="grow"
              aria-pressed={name === tab}
              onClick={() => setTab(name)}
            >
              {name}
            </button>
          ))}
        </div>
        {tab === "State" && (
          <pre class="pane" tabIndex={0} aria-label="The whole state">
            {compactJson(match?.state)}
          </pre>
        )}
        <SourceTab place={place} setPlace={setPlace} isShown={tab === "Code"} />
        {tab === "Test" && match && <TestTab text={match.test} />}
        {match && <Journal match={match} at={at} setAt={setAt} playOn={playAgain} />}
      </aside>
    </div>
  );
}
