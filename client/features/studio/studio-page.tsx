import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { keyOfThing, type ThingKind } from "../../../shared/features/studio/things.ts";
import { useLoaded } from "../../ui/hooks.ts";
import { pageUrl } from "../../ui/host.ts";
import { Banners } from "./banners.tsx";
import { Home } from "./home.tsx";
import { KINDS } from "./kinds.ts";
import { NewDialog } from "./new-dialog.tsx";
import type { Session } from "./session.ts";
import { ThingList } from "./thing-list.tsx";
import { TopBar } from "./top-bar.tsx";
import { followTyping } from "./typing.ts";
import { Question } from "./ui/question.tsx";
import { useSession } from "./use-session.ts";
import { currentThing, listing, listingProblem, readAddress, refreshListing } from "./workspace.ts";
import "./studio.css";
import "./ui/controls.css";
import { SITE_TITLE } from "../../ui/site.ts";

const LISTING_MS = 2000;
const SHUT_OUT = new Set(["bad-link", "locked"]);
const isShutOut = (): boolean => SHUT_OUT.has(listingProblem.value?.code ?? "");

readAddress();
addEventListener("popstate", () => {
  readAddress();
  void refreshListing();
});

export function StudioPage(): JSX.Element {
  const thing = currentThing.value;
  useEffect(() => {
    void refreshListing();
    const timer = setInterval(() => document.hidden || isShutOut() || void refreshListing(), LISTING_MS);
    return () => clearInterval(timer);
  }, []);
  useEffect(followTyping, [thing]);
  useEffect(() => void (document.title = `${thing ? `${thing.name} · ` : ""}${SITE_TITLE} Studio`), [thing]);

  if (isShutOut()) {
    return (
      <main class="card stack studio-door">
        <h1>{SITE_TITLE} Studio</h1>
        <p>{listingProblem.value?.message}</p>
        <a class="button" href={pageUrl(null)}>
          Back to the games
        </a>
      </main>
    );
  }
  if (listing.value.changedAt === 0 && !listingProblem.value)
    return <p class="empty studio-door">Opening the Studio…</p>;
  return <Frame />;
}

function Frame(): JSX.Element {
  const thing = currentThing.value;
  const session = useSession(thing);
  const [making, setMaking] = useState<ThingKind | null>(null);
  const [listChoice, setListChoice] = useState<{ thing: unknown; isShown: boolean }>();
  // An editor needs a laptop's whole width, so the list makes way for each thing that is opened.
  const isListShown = listChoice?.thing === thing ? listChoice.isShown : innerWidth > (thing ? 1500 : 760);
  return (
    <div class="studio" data-repeats>
      <TopBar
        session={session}
        isListShown={isListShown}
        onList={() => setListChoice({ thing, isShown: !isListShown })}
      />
      <div class="studio-body">
        {isListShown && <ThingList onNew={setMaking} />}
        <main class="studio-main">
          {session && <Banners session={session} />}
          {!thing ? (
            <Home onNew={setMaking} />
          ) : (
            session && <OpenThing key={keyOfThing(thing)} session={session} />
          )}
        </main>
      </div>
      {making && <NewDialog kind={making} onClose={() => setMaking(null)} />}
      <Question />
    </div>
  );
}

function OpenThing({ session }: { session: Session }): JSX.Element | null {
  const { value: editor, problem } = useLoaded(KINDS[session.thing.kind].load, null);
  if (session.ended.value) return null;
  if (editor && session.isReady.value) return <editor.Editor session={session} />;
  const why = problem
    ? "The editor did not load. Reload the page when the host is back."
    : session.problem.value?.message;
  return <p class="empty middle">{why ?? `Opening ${session.thing.name}…`}</p>;
}
