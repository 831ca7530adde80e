import type { JSX } from "preact";
import { useKeys } from "../../ui/use-keys.ts";
import { IconButton } from "../../ui/icon.tsx";
import type { Commons } from "./commons.ts";
import type { Interest } from "./interest.ts";
import { bindings, keyName } from "./keys.ts";

const NOTICES = { leaderboards: "Read the leaderboards", islands: "Sail to an island" };

/** What the player can do where they stand, or what is being said to them. */
export function Prompt({
  commons,
  titleOf,
}: {
  commons: Commons;
  titleOf: (game: string) => string;
}): JSX.Element {
  const talk = commons.talk.value;
  const interest = commons.interest.value;
  const [key] = bindings().use;
  useKeys({ Escape: () => (commons.talk.value = null) });
  const labelOf = (thing: Interest): string => {
    if ("sprite" in thing) return thing.sprite.title ?? "Talk";
    if (thing.kind === "notice") return NOTICES[thing.page];
    return commons.isSitting.value ? "Finding a seat…" : `Play ${titleOf(thing.game)}`;
  };
  const button = (label: string): JSX.Element => (
    <button type="button" class="primary" aria-busy={commons.isSitting.value} onClick={() => commons.use()}>
      <bdi>{label}</bdi>
      {key !== undefined && <kbd aria-hidden="true">{keyName(key)}</kbd>}
    </button>
  );
  const sprite = talk?.figure.sprite;
  return (
    <div class="prompt" aria-live="polite">
      {talk && sprite ? (
        <section class="talk stack tight" aria-label="Conversation" data-repeats>
          <header class="row">
            <h2 class="grow">{sprite.title ?? sprite.id}</h2>
            <IconButton
              icon="close"
              label="Leave the conversation"
              onClick={() => (commons.talk.value = null)}
            />
          </header>
          <p dir="auto">{sprite.dialog[talk.page]}</p>
          <div class="row">
            <small class="grow soft">
              {[...sprite.stats].map(([stat, value]) => `${stat} ${value}`).join(" · ")}
            </small>
            {button(talk.page + 1 < sprite.dialog.length ? "Next" : "Done")}
          </div>
        </section>
      ) : (
        interest && button(labelOf(interest))
      )}
    </div>
  );
}
