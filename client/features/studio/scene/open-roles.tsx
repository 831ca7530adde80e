// Roles are files of their own. One that has been edited stays open, and in the preview, until it is saved.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { type RoleStep, roleLanguage } from "../../../../shared/scenes/files/role-file.ts";
import { linesOf } from "../../../../shared/features/studio/line-file.ts";
import { notifyFailure } from "../../../ui/notice.tsx";
import type { Session } from "../session.ts";
import { useSession } from "../use-session.ts";

interface OpenRole {
  session: Session;
  steps: RoleStep[];
}

export class OpenRoles {
  /** The one whose script is on show. */
  readonly shown = signal<string | null>(null);
  /** Those that are ready, by name. */
  readonly all = signal<ReadonlyMap<string, OpenRole>>(new Map());

  get unsaved(): Session[] {
    return [...this.all.value.values()].map(({ session }) => session).filter((session) => session.isUnsaved);
  }

  put(name: string, role: OpenRole | null): void {
    const all = new Map(this.all.peek());
    if (role) all.set(name, role);
    else all.delete(name);
    this.all.value = all;
  }
}

/** Keeps them open, and offers to save each. */
export function RoleKeeper({ roles }: { roles: OpenRoles }): JSX.Element {
  const shown = roles.shown.value;
  const names = new Set([
    ...roles.unsaved.map(({ thing }) => thing.name),
    ...(shown === null ? [] : [shown]),
  ]);
  return (
    <footer class="unsaved-roles">
      {[...names].map((name) => (
        <KeptRole key={name} roles={roles} name={name} />
      ))}
    </footer>
  );
}

function KeptRole({ roles, name }: { roles: OpenRoles; name: string }): JSX.Element | null {
  const session = useSession({ kind: "role", name });
  const isReady = session?.isReady.value;
  useEffect(() => {
    if (!session || !isReady) return undefined;
    const lines = linesOf(session.doc, roleLanguage);
    const read = (): void =>
      roles.put(name, { session, steps: lines.entries.flatMap(({ declaration }) => declaration ?? []) });
    const stop = lines.observe(read);
    read();
    return () => {
      stop();
      roles.put(name, null);
    };
  }, [session, isReady]);
  const problem = session?.problem.value?.message;
  if (!isReady && problem) return <p class="error">{problem}</p>;
  if (!session || !roles.unsaved.includes(session)) return null;
  return (
    <button type="button" class="primary" onClick={() => void session.save().catch(notifyFailure)}>
      Save the role {name}
    </button>
  );
}
