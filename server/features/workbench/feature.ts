import { z } from "zod";
import { normalCode } from "../../../shared/core/invite-code.ts";
import type { BenchStatus, Fault } from "../../../shared/features/workbench/protocol.ts";
import { nothingAt } from "../../http/errors.ts";
import { type Caller, route } from "../../http/route.ts";
import type { OpenFeature } from "../feature.ts";
import { isFromThisMachine, Links } from "./links.ts";
import { type Known, matchRoutes } from "./match-routes.ts";
import queries from "./queries.ts";
import { sourceRoutes } from "./source-routes.ts";

/** A real-time match is looked into about once a second. */
const TICK_ENTRIES_A_LOOK = 6;

/** It shows every secret and writes to the project's code. To anybody else it is not there. */
const thisMachine: Caller<void> = {
  identify(request) {
    if (!isFromThisMachine(request)) throw nothingAt(request);
  },
};

/** What `parea dev` keeps while it makes a new server for each edit. */
export class Bench {
  readonly links = new Links();
  edition = 0;
  broken: Fault | null = null;
  thrown: Fault | null = null;
}

interface Setting extends Pick<Known, "moduleOf"> {
  /** The project's `src/`. */
  folder: string;
  html: () => Promise<string>;
}

/** `/dev`: every seat's page, the state and the journal. Only `parea dev` has it. */
export function workbench(bench: Bench, { folder, html, moduleOf }: Setting): OpenFeature {
  return (context) => {
    const caller = thisMachine;
    const stored = context.services.store.queries(queries);
    return {
      routes: [
        route({ at: "GET /dev", caller, handle: async ({ response }) => void response.send(await html()) }),
        route({
          at: "GET /dev/api/status/:code",
          caller,
          async handle({ request }): Promise<unknown> {
            const { edition, broken, thrown } = bench;
            const found = await stored.readRoom(normalCode(String(request.params.code)));
            const isRealtime = context.services.games.some(
              ({ id, realtime }) => id === found?.match.game && realtime,
            );
            const stamp = [
              found?.match.id,
              found?.match.phase,
              Math.ceil((found?.entries ?? 0) / (isRealtime ? TICK_ENTRIES_A_LOOK : 1)),
              found?.room.seats.map(({ seat }) => seat),
              thrown?.attempt?.time,
            ];
            return { edition, stamp: stamp.join(), broken, thrown } satisfies BenchStatus;
          },
        }),
        route({
          at: "POST /dev/api/links/:name",
          caller,
          body: z.object({ isDropped: z.boolean(), delayMs: z.int().min(0).max(5000) }),
          handle: ({ request, body }) => bench.links.set(String(request.params.name), body),
        }),
        ...matchRoutes(context, caller, { moduleOf, thrown: () => bench.thrown }),
        ...sourceRoutes(folder, caller),
      ],
    };
  };
}
