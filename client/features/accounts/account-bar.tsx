import "./account-bar.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../../ui/icon.tsx";
import { site } from "../../ui/site.ts";
import { account, isSignedIn, syncSeats } from "./account.ts";
import { LazyDialog } from "./lazy-dialog.tsx";

function resetKeyInAddress(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get("reset");
}

/** The lobby's way to a person's past matches and their account. */
export function AccountBar(): JSX.Element {
  const [open, setOpen] = useState<"profile" | "account" | null>(null);
  const close = (): void => setOpen(null);
  const [resetKey, setResetKey] = useState(resetKeyInAddress);
  const endReset = (): void => {
    history.replaceState(null, "", location.pathname);
    setResetKey(null);
  };
  useEffect(() => {
    const look = (): void => setResetKey(resetKeyInAddress());
    addEventListener("hashchange", look);
    return () => removeEventListener("hashchange", look);
  }, []);
  const { name, token } = account.value;
  useEffect(() => {
    // The lobby says by itself when the host is out of reach.
    const sync = (): void => void (isSignedIn() && !document.hidden && syncSeats().catch(() => {}));
    sync();
    document.addEventListener("visibilitychange", sync);
    return () => document.removeEventListener("visibilitychange", sync);
  }, [token]);

  return (
    <div class="row account-bar">
      <button type="button" class="quiet" onClick={() => setOpen("profile")}>
        <Icon name="clock" /> Profile
      </button>
      <button
        type="button"
        hidden={site.user !== undefined}
        aria-label={token ? `Account: ${name}` : undefined}
        onClick={() => setOpen("account")}
      >
        <Icon name="user" /> <bdi>{token ? name : "Sign in"}</bdi>
      </button>
      {resetKey && (
        <LazyDialog onClose={endReset}>
          {({ ResetDialog }) => <ResetDialog resetKey={resetKey} onClose={endReset} />}
        </LazyDialog>
      )}
      {open && (
        <LazyDialog onClose={close}>
          {({ AccountDialog, ProfileDialog }) =>
            open === "account" ? <AccountDialog onClose={close} /> : <ProfileDialog onClose={close} />
          }
        </LazyDialog>
      )}
    </div>
  );
}
