// The operator's page for taking a room over. Any site can link here, so nothing happens without a press.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { displayCode } from "../../../shared/core/invite-code.ts";
import type { TakeOver, TakeOverReply } from "../../../shared/features/transfer/protocol.ts";
import { useLoaded, useTask } from "../../ui/hooks.ts";
import { api, follow, pageUrl } from "../../ui/host.ts";
import { ErrorText } from "../../ui/notice.tsx";
import { EntranceCard } from "../../ui/room/entrance-card.tsx";
import { operatorKey } from "./operator-key.ts";

const REFRESH_MS = 500;

const inFragment = (name: string): string => new URLSearchParams(location.hash.slice(1)).get(name) ?? "";

/** A key that comes in the address is kept only once the host has taken it, so no link can spoil the right one. */
async function signIn(): Promise<TakeOverReply> {
  const offered = inFragment("key");
  const reply = await api.get<TakeOverReply>("take-over", offered || operatorKey.value || undefined);
  if (offered !== "") {
    history.replaceState(null, "", location.pathname);
    operatorKey.set(offered);
  }
  return reply;
}

export function TakeOverPage(): JSX.Element {
  const [fragment, setFragment] = useState(location.hash);
  useEffect(() => {
    const left = new AbortController();
    addEventListener("hashchange", () => setFragment(location.hash), left);
    return () => left.abort();
  }, []);
  const { value, problem } = useLoaded(signIn, fragment + operatorKey.value);
  return (
    <EntranceCard title="Take over a room">
      {problem && <p role="alert">{ADVICE[problem.code] ?? problem.message}</p>}
      {value && !problem && <TakeOverForm key={fragment} latest={value.takeOver} />}
      <a class="button quiet" href={pageUrl(null)} onClick={follow(null)}>
        Back to the lobby
      </a>
    </EntranceCard>
  );
}

const ADVICE: Record<string, string> = {
  "bad-link":
    "Only whoever runs this host can do that. If that is you, open the operator's link in this browser, once: Parea printed it when it started.",
  "not-found": "This server takes a room over only when it is started with --adopt.",
};

function TakeOverForm({ latest }: { latest: TakeOver | null }): JSX.Element {
  const [link, setLink] = useState(() => inFragment("link"));
  const isWanted = latest && (latest.stage === "copying" || link.includes(`/adopt/${latest.code}/`));
  const [takeOver, setTakeOver] = useState(isWanted ? latest : null);
  const task = useTask();
  if (takeOver?.stage === "copying") return <Copying onEnd={setTakeOver} />;
  if (takeOver?.stage === "done") return <Done {...takeOver} />;

  const sender = hostOf(link);
  const submit = (event: Event): void => {
    event.preventDefault();
    task.run(async () => {
      const reply = await api.post<TakeOverReply>("take-over", { link }, operatorKey.value);
      history.replaceState(null, "", `${location.pathname}#${new URLSearchParams({ link })}`);
      setTakeOver(reply.takeOver);
    });
  };
  return (
    <form class="stack" onSubmit={submit}>
      <label class="field">
        <span>The room's one-time link</span>
        <input
          type="text"
          required
          autocomplete="off"
          spellcheck={false}
          value={link}
          onInput={(event) => setLink(event.currentTarget.value)}
        />
      </label>
      {sender ? (
        <p>
          This computer will connect to <strong class="address">{sender}</strong> and fetch the room. Go on
          only if that is where you are playing.
        </p>
      ) : (
        <p class="soft">A room shows its link to the player who is chosen to host next.</p>
      )}
      <ErrorText text={task.error || takeOver?.message} />
      <button type="submit" class="primary" aria-busy={task.isBusy}>
        Take over this room
      </button>
    </form>
  );
}

function hostOf(link: string): string | undefined {
  try {
    return new URL(link).host;
  } catch {
    return undefined;
  }
}

function Copying({ onEnd }: { onEnd: (takeOver: TakeOver | null) => void }): JSX.Element {
  const { value, problem } = useLoaded(
    () => api.get<TakeOverReply>("take-over", operatorKey.value),
    null,
    REFRESH_MS,
  );
  const copy = value?.takeOver?.stage === "copying" ? value.takeOver : null;
  useEffect(() => {
    if (value && !copy) onEnd(value.takeOver);
  }, [value]);
  return (
    <>
      <p role="status">{problem ? `${problem.message} Trying again…` : "Fetching the room…"}</p>
      {copy && copy.of > 0 && <progress aria-label="Moves fetched" value={copy.entries} max={copy.of} />}
    </>
  );
}

/** The seat's token is in the old host's storage, so the way in leads past there. */
function Done({ code, sender }: TakeOver): JSX.Element {
  return (
    <>
      <p role="status">Room {displayCode(code)} is hosted here now. Keep Parea running while you play.</p>
      <a class="button primary" href={pageUrl(code, sender)}>
        Back to my seat
      </a>
    </>
  );
}
