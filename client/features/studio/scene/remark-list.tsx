import type { JSX } from "preact";
import type { Remark } from "../../../../shared/scenes/files/lines.ts";
import { missingIn } from "../../../../shared/features/studio/scene/missing.ts";
import type { Commands } from "./commands.ts";
import type { Editing } from "./editing.ts";
import { LineText } from "./properties.tsx";
import { namesOn } from "./stock.ts";

const MOST_LISTED = 100;

export type SceneRemark = Remark & { isError: boolean };

export function remarksOn({ draft, assets }: Editing): SceneRemark[] {
  const { errors, warnings } = draft.value.scene;
  return [
    ...errors.map((remark) => ({ ...remark, isError: true })),
    ...[...warnings, ...missingIn(draft.value, assets.value, namesOn)]
      .sort((a, b) => a.line - b.line)
      .map((remark) => ({ ...remark, isError: false })),
  ];
}

export function RemarkList({
  editing,
  commands,
  remarks,
}: {
  editing: Editing;
  commands: Commands;
  remarks: SceneRemark[];
}): JSX.Element {
  if (remarks.length === 0) return <p class="empty">Nothing is wrong with this scene.</p>;
  const { rows } = editing.draft.value;
  return (
    <ul class="scene-problems">
      {remarks.slice(0, MOST_LISTED).map(({ line, message, isError }) => {
        const row = rows[line - 1];
        const show = (): void => {
          editing.select(row ? [row.id] : []);
          commands.reveal();
        };
        return (
          <li key={`${row?.id} ${message}`} class={isError ? "is-error" : undefined}>
            <button type="button" class="quiet" onClick={show}>
              <span>
                <b>{isError ? "Error" : "Warning"}</b> {message}
              </span>
            </button>
            {row && <LineText editing={editing} row={row} />}
          </li>
        );
      })}
      {remarks.length > MOST_LISTED && <li>And {remarks.length - MOST_LISTED} more.</li>}
    </ul>
  );
}
