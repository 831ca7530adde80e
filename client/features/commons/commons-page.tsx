import type { ComponentType, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { counted } from "../../../shared/core/text.ts";
import { FIRST_SCENE } from "../../../shared/scenes/names.ts";
import { useLoaded } from "../../ui/hooks.ts";
import { follow, gameInfos, pageUrl } from "../../ui/host.ts";
import { Icon, IconButton } from "../../ui/icon.tsx";
import { SoundSwitch } from "../../ui/sound-switch.tsx";
import { commonsUrl } from "./address.ts";
import { Chatter } from "./chatter.tsx";
import { Commons } from "./commons.ts";
import "./commons.css";
import { Guide } from "./guide.tsx";
import { NameTags } from "./name-tags.tsx";
import { NoticePage } from "./notices.tsx";
import { People } from "./people.tsx";
import { Prompt } from "./prompt.tsx";
import { showTitle } from "../../ui/site.ts";

export function CommonsPage({
  name,
  Leaderboards,
}: {
  name: string;
  Leaderboards?: ComponentType;
}): JSX.Element {
  const commons = useMemo(() => new Commons(name), []);
  const stage = useRef<HTMLDivElement>(null);
  const [dialog, setDialog] = useState<"guide" | "people" | null>(null);
  const games = useLoaded(gameInfos, null).value;
  const titleOf = (id: string): string => games?.find((game) => game.id === id)?.title ?? id;
  useLayoutEffect(
    () => commons.start(stage.current as HTMLDivElement, new URLSearchParams(location.search)),
    [],
  );

  const isShown = commons.shown.value !== null;
  const content = commons.stroll.content.value;
  const title = content?.scene.title ?? content?.name ?? "The Commons";
  useEffect(() => {
    showTitle(title);
    // The address names the scene, so that it can be sent to a friend.
    if (content) history.replaceState(null, "", commonsUrl(content.name));
  }, [content]);

  return (
    <main class="commons" data-scene={isShown ? content?.name : undefined}>
      <div ref={stage} class="commons-stage" role="img" aria-label={`${title}, seen from above`} />
      <NameTags commons={commons} />
      <header class="commons-bar row">
        <a class="button" aria-label="Lobby" href={pageUrl(null)} onClick={follow(null)}>
          <Icon name="back" /> <span class="wide-only">Lobby</span>
        </a>
        <div class="grow">
          <h1>{title}</h1>
          {isShown && <small>{counted(commons.company.members.value.length, "player")} here</small>}
        </div>
        <IconButton icon="user" label="Who is here" onClick={() => setDialog("people")} />
        <SoundSwitch />
        <IconButton icon="help" label="Help, looks and keys" onClick={() => setDialog("guide")} />
      </header>
      {isShown && content?.faults[0] && (
        <p class="commons-fault" role="status">
          {content.faults[0]} {content.faults.length > 1 && `(and ${content.faults.length - 1} more)`}
        </p>
      )}
      <Chatter commons={commons} titleOf={titleOf}>
        <Prompt commons={commons} titleOf={titleOf} />
      </Chatter>
      {!isShown && <Waiting commons={commons} />}
      <NoticePage commons={commons} Leaderboards={Leaderboards} />
      {dialog === "guide" && <Guide commons={commons} onClose={() => setDialog(null)} />}
      {dialog === "people" && <People commons={commons} onClose={() => setDialog(null)} />}
    </main>
  );
}

function Waiting({ commons: { stroll } }: { commons: Commons }): JSX.Element {
  const trouble = stroll.trouble.value;
  return (
    <div class="commons-waiting stack middle" role="status">
      <p>{trouble ? `${trouble.message}${trouble.isFinal ? "" : " Trying again…"}` : "On the way…"}</p>
      {trouble?.code === "replaced" ? (
        <button type="button" class="primary" onClick={() => stroll.go()}>
          Walk here instead
        </button>
      ) : (
        (trouble?.isFinal || trouble?.code === "full") && (
          <button type="button" class="primary" onClick={() => stroll.go(FIRST_SCENE)}>
            Go to the shore
          </button>
        )
      )}
    </div>
  );
}
