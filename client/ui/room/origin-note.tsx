import type { JSX } from "preact";
import { api } from "../host.ts";

/** Says where a match came from. The link opens that replay at that moment. */
export function OriginNote({ from }: { from: { match: string; seq: number } }): JSX.Element {
  return (
    <small class="origin-note soft">
      Played on from{" "}
      <a href={`${api.base}r/${encodeURIComponent(from.match)}#from=${from.seq}`} target="_blank">
        another match's replay
      </a>
      , so not ranked.
    </small>
  );
}
