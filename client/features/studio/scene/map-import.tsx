import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import {
  filesOf,
  type GivenFile,
  importDropped,
  mapsAmong,
  picturesOf,
} from "../../../../shared/features/studio/scene/starts.ts";
import { useTask } from "../../../ui/hooks.ts";
import { ErrorText } from "../../../ui/notice.tsx";
import type { StarterProps } from "../editors.ts";
import { FileButton } from "../ui/buttons.tsx";
import { SelectField } from "../ui/fields.tsx";
import { useReading } from "../ui/use-reading.ts";
import { addFiles, bytesOfFile } from "../workspace.ts";

interface Chosen {
  files: GivenFile[];
  maps: GivenFile[];
  map: GivenFile;
}

interface MapImportProps extends StarterProps {
  /** The other ways to start, shown until there is a map. */
  children: ComponentChildren;
}

/** Takes a Tiled map with its files, and says how it was understood before the scene is made. */
export function MapImport({ name, create, children }: MapImportProps): JSX.Element {
  const [chosen, setChosen] = useState<Chosen | null>(null);
  const task = useTask();
  // The pictures are named after the scene, whose name can still change. So this reading is only for the report.
  const {
    result: report,
    error,
    isBusy,
  } = useReading(chosen, ({ map, files }) => importDropped(map, files, "map"));
  const pick = (picked: File[]): void =>
    task.run(async () => {
      setChosen(null);
      const files = picked.map((file) => ({
        path: file.webkitRelativePath || file.name,
        read: () => bytesOfFile(file),
      }));
      const maps = await mapsAmong(files);
      setChosen({ files, maps, map: maps[0] as GivenFile });
    });
  const start = ({ map, files }: Chosen): void =>
    create(async () => {
      const scene = await importDropped(map, files, name);
      await addFiles(picturesOf(scene));
      return filesOf(scene.text);
    });
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    pick([...(event.dataTransfer?.files ?? [])]);
  };
  return (
    <div class="scene-starter stack" onDragOver={(event) => event.preventDefault()} onDrop={drop}>
      {!chosen && children}
      <div class="empty stack tight">
        <p>Drop a Tiled map here, with its tilesets, templates and pictures.</p>
        <div class="pair">
          <FileButton label="Choose files" multiple onFiles={pick} />
          <FileButton label="Choose a folder" folder onFiles={pick} />
        </div>
      </div>
      {chosen && (
        <SelectField
          label={chosen.maps.length > 1 ? `One of ${chosen.maps.length} maps` : "Map"}
          value={chosen.maps.indexOf(chosen.map)}
          choices={chosen.maps.map(({ path }, value) => ({ value, label: path }))}
          onChange={(i) => setChosen({ ...chosen, map: chosen.maps[i] ?? chosen.map })}
        />
      )}
      {(task.isBusy || isBusy) && <p role="status">Reading…</p>}
      <ErrorText text={task.error || error} />
      {chosen && report && (
        <>
          <ul class="map-report" aria-label="How the map was read" tabIndex={0}>
            {report.warnings.map((warning) => (
              <li key={warning}>Warning, {warning}</li>
            ))}
            {report.notes.map((note) => (
              <li key={note} class="soft">
                {note}
              </li>
            ))}
          </ul>
          <button type="button" class="primary" onClick={() => start(chosen)}>
            Start with this map
          </button>
        </>
      )}
    </div>
  );
}
