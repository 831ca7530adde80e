import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { keepSeat, tokenFor } from "../../ui/guest.ts";
import { useLoaded } from "../../ui/hooks.ts";
import { follow, pageUrl } from "../../ui/host.ts";
import { asAccount, isSignedIn } from "./account.ts";

const RETRY_MS = 2000;

async function fetchSeat(code: string): Promise<true> {
  const kept = tokenFor(code);
  const path = `matches/${encodeURIComponent(code)}/account-seat`;
  const { token } = await asAccount<{ token: string | null }>(path, { token: kept });
  if (token !== null && token !== kept) keepSeat({ code, token });
  return true;
}

interface AccountSeatProps {
  code: string;
  children: ComponentChildren;
}

/** Before a room opens: a seat that this browser has joins the account, and one that the account has comes here. */
export function AccountSeat({ code, children }: AccountSeatProps): JSX.Element {
  const [isGuest] = useState(() => !isSignedIn());
  const { value, problem, reload } = useLoaded(async () => isGuest || fetchSeat(code), code);
  // The room's page waits for a transfer by itself, and lets its leader call it off.
  const awaitsTransfer = problem?.code === "moving" && tokenFor(code) !== undefined;
  const willRetry = !awaitsTransfer && (problem?.code === "offline" || problem?.retryAfter !== undefined);
  useEffect(() => {
    const timer = willRetry ? setTimeout(reload, RETRY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [problem]);

  // The room has its own answer to any other refusal, such as that it has been transferred.
  if (isGuest || value || (problem && !willRetry && problem.code !== "banned")) return <>{children}</>;
  return (
    <main class="entrance">
      <div class="card stack">
        <h1>{problem ? "Cannot enter the room" : "Opening the room…"}</h1>
        {problem && (
          <>
            <p role="alert">
              {problem.message}
              {willRetry && " Trying again…"}
            </p>
            <a class="button" href={pageUrl(null)} onClick={follow(null)}>
              Back to the lobby
            </a>
          </>
        )}
      </div>
    </main>
  );
}
