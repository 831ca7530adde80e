import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { PASSWORD_CHARACTERS, type SignedIn } from "../../../shared/features/accounts/protocol.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { guestName } from "../../ui/guest.ts";
import { useTask } from "../../ui/hooks.ts";
import { api } from "../../ui/host.ts";
import { ErrorText, notify } from "../../ui/notice.tsx";
import { account, asAccount, forgetAccount, forgetPerson, isSignedIn, syncSeats } from "./account.ts";

interface Closable {
  onClose: () => void;
}

export function AccountDialog({ onClose }: Closable): JSX.Element {
  return isSignedIn() ? <Settings onClose={onClose} /> : <SignIn onClose={onClose} />;
}

interface FormProps {
  action: string;
  look?: string;
  send: (fields: Record<string, FormDataEntryValue>) => Promise<void>;
  children: ComponentChildren;
}

function Form({ action, look = "primary", send, children }: FormProps): JSX.Element {
  const task = useTask();
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const fields = Object.fromEntries(new FormData(event.currentTarget));
        task.run(() => send(fields));
      }}
    >
      {children}
      <ErrorText text={task.error} />
      <button type="submit" class={look} aria-busy={task.isBusy}>
        {action}
      </button>
    </form>
  );
}

interface PasswordProps {
  label: string;
  name: string;
  isNew?: boolean;
  autofocus?: boolean;
}

function Password({ label, name, isNew, autofocus }: PasswordProps): JSX.Element {
  const [isShown, setIsShown] = useState(false);
  return (
    <div class="row bottom">
      <label class="field grow">
        <span>
          {label}
          {isNew && ` (${PASSWORD_CHARACTERS.least} characters or more)`}
        </span>
        <input
          {...(isShown ? { type: "text" } : { type: "password" })}
          name={name}
          required
          autofocus={autofocus}
          autocapitalize="none"
          spellcheck={false}
          autocomplete={isNew ? "new-password" : "current-password"}
        />
      </label>
      <button type="button" aria-pressed={isShown} onClick={() => setIsShown(!isShown)}>
        Show
      </button>
    </div>
  );
}

function welcome(session: SignedIn): void {
  account.set(session);
  guestName.set(session.name);
  notify(`Signed in as ${session.name}.`);
}

/** Opened by the link that an operator has made. */
export function ResetDialog({ resetKey, onClose }: Closable & { resetKey: string }): JSX.Element {
  const send: FormProps["send"] = async (fields) => {
    const session = await api.post<SignedIn>("account/reset", { ...fields, key: resetKey });
    onClose();
    if (isSignedIn()) forgetPerson();
    welcome(session);
  };
  return (
    <Dialog title="Set a new password" onClose={onClose}>
      <Form action="Set the password" send={send}>
        <Password label="New password" name="newPassword" isNew autofocus />
        <small class="soft">Your other devices will be signed out.</small>
      </Form>
    </Dialog>
  );
}

function SignIn({ onClose }: Closable): JSX.Element {
  const [isNew, setIsNew] = useState(false);
  const [name, setName] = useState(guestName.value);
  const action = isNew ? "Make an account" : "Sign in";
  const send: FormProps["send"] = async (fields) => {
    const session = await api.post<SignedIn>(isNew ? "account/sign-up" : "account/sign-in", fields);
    onClose();
    welcome(session);
  };
  return (
    <Dialog title={action} onClose={onClose}>
      <p class="soft">A name is all you need to play. An account carries your games to your other devices.</p>
      <Form action={action} send={send}>
        <label class="field">
          <span>Account name</span>
          <input
            type="text"
            name="name"
            required
            autofocus
            autocomplete="username"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <Password label="Password" name="password" isNew={isNew} />
        {isNew && (
          <small class="soft">
            There is no email, so only whoever runs this server can reset a lost password.
          </small>
        )}
        {isNew && !isSecureContext && (
          <small class="soft">This page is not encrypted. Choose a password that you use nowhere else.</small>
        )}
      </Form>
      <button type="button" class="quiet" onClick={() => setIsNew(!isNew)}>
        {isNew ? "I have an account" : "I am new here"}
      </button>
    </Dialog>
  );
}

async function signOut(): Promise<void> {
  await syncSeats();
  await asAccount("account/sign-out");
  forgetPerson();
}

function Settings({ onClose }: Closable): JSX.Element {
  const [page, setPage] = useState<"menu" | "password" | "delete">("menu");
  const task = useTask();
  const done = (message: string): void => {
    onClose();
    notify(message);
  };
  const changePassword: FormProps["send"] = async (fields) => {
    await asAccount("account/password", fields);
    done("Your password is changed, and your other devices are signed out.");
  };
  const remove: FormProps["send"] = async (fields) => {
    await asAccount("account/delete", fields);
    done("Your account is deleted.");
    forgetAccount();
  };
  const titles = { menu: "Your account", password: "Change password", delete: "Delete account" };

  return (
    <Dialog title={titles[page]} onClose={onClose}>
      {page === "menu" && (
        <>
          <p>
            Signed in as <bdi class="strong">{account.value.name}</bdi>.
            <small class="soft">Sign in on another device, and your games are there.</small>
          </p>
          <button
            type="button"
            aria-busy={task.isBusy}
            onClick={() =>
              task.run(() => signOut().then(() => done("Signed out. Your games wait in your account.")))
            }
          >
            Sign out
          </button>
          <button type="button" onClick={() => setPage("password")}>
            Change password
          </button>
          <button type="button" class="danger" onClick={() => setPage("delete")}>
            Delete account
          </button>
          <ErrorText text={task.error} />
        </>
      )}
      {page === "password" && (
        <Form action="Change password" send={changePassword}>
          <Password label="Current password" name="password" />
          <Password label="New password" name="newPassword" isNew />
        </Form>
      )}
      {page === "delete" && (
        <Form action="Delete for good" look="danger" send={remove}>
          <p>
            Your own scores go with it, and your name leaves your past matches. Seats that this device has
            open stay yours, as a guest.
          </p>
          <Password label="Password" name="password" />
        </Form>
      )}
      {page !== "menu" && (
        <button type="button" class="quiet" onClick={() => setPage("menu")}>
          Back
        </button>
      )}
    </Dialog>
  );
}
