// Deleting a thing, and bringing it back.
import type { JSX } from "preact";
import { counted } from "../../../shared/core/text.ts";
import type { Deletion, ListedThing, Uses } from "../../../shared/features/studio/protocol.ts";
import { KIND_WORDS } from "../../../shared/features/studio/things.ts";
import { useTask } from "../../ui/hooks.ts";
import { ErrorText, notify } from "../../ui/notice.tsx";
import { KINDS } from "./kinds.ts";
import { routeOf } from "./studio-api.ts";
import { Glyph } from "./ui/buttons.tsx";
import { ask } from "./ui/question.tsx";
import { listing, refreshListing, someOf, studioApi } from "./workspace.ts";

/** Says first what it would touch. Gives `false` if the answer is no. */
export async function deleteThing(thing: ListedThing): Promise<boolean> {
  const uses = await studioApi.json<Uses>("GET", `${routeOf(thing)}/uses`);
  const answers = uses.sheets.length > 0 ? ["Delete", "Delete, but keep the sheets"] : ["Delete"];
  const title = `Delete the ${KIND_WORDS[thing.kind]} ${thing.name}?`;
  const answer = await ask({ title, text: warningsOf(thing, uses), answers, isGrave: true });
  if (answer === null) return false;
  await studioApi.json("DELETE", `${routeOf(thing)}?sheets=${answer === "Delete"}`);
  await refreshListing();
  return true;
}

function warningsOf({ isShipped }: ListedThing, { scenes, sheets, unsaved }: Uses): string[] {
  const whose = unsaved?.length ? ` by ${someOf(unsaved)}` : "";
  return [
    isShipped && "The shipped one comes back in its place.",
    scenes.length > 0 && `It is used in ${counted(scenes.length, "scene")}: ${someOf(scenes)}.`,
    sheets.length > 0 && `The sheets that were imported with it go too: ${someOf(sheets)}.`,
    unsaved && `It has unsaved edits${whose}. Whoever has it open is offered a copy.`,
    "You can bring it back from the workspace's page.",
  ].filter((text) => typeof text === "string");
}

export function DeletedLately(): JSX.Element | null {
  const { deleted } = listing.value;
  const task = useTask();
  const restore = async ({ id, thing }: Deletion): Promise<void> => {
    await studioApi.json("POST", `deleted/${id}/restore`);
    await refreshListing();
    notify(`${thing.name} is back.`);
  };
  if (deleted.length === 0) return null;
  return (
    <>
      <h2>Deleted lately</h2>
      <ul class="own-things">
        {deleted.map((deletion) => (
          <li key={deletion.id} class="thing">
            <Glyph icon={KINDS[deletion.thing.kind].icon} />
            <span class="grow">{deletion.thing.name}</span>
            <button
              type="button"
              aria-label={`Bring back ${deletion.thing.name}`}
              onClick={() => task.run(() => restore(deletion))}
            >
              Bring back
            </button>
          </li>
        ))}
      </ul>
      <ErrorText text={task.error} />
    </>
  );
}
