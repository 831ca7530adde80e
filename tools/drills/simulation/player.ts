import { Api } from "../../../client/net/api.ts";
import type { Network } from "../../../client/net/network.ts";
import { LiveSession } from "../../../client/net/session.ts";
import type { RefusalJson } from "../../../shared/core/refusal.ts";
import { type KINDS, type Ledger, ledger, type Line } from "./ledger.ts";
import { SimulatedLink } from "./link.ts";
import type { SimulatedProcess } from "./process.ts";
import type { Scheduler } from "./scheduler.ts";

/** The real client's session on simulated links, and a record of all that it was told. */
export class Player {
  readonly name: string;
  readonly session: LiveSession<Ledger, Line>;
  link: SimulatedLink | undefined;
  /** Each action's answer by its mark, or `null` while it has none. */
  readonly answers = new Map<string, number | RefusalJson | null>();
  /** The view that each snapshot began, as the events after it left it. */
  readonly views: Ledger[] = [];
  resent = 0;
  readonly #sent = new Set<string>();

  constructor(
    scheduler: Scheduler,
    host: () => SimulatedProcess,
    { name, code, token }: { name: string; code: string; token: string | undefined },
  ) {
    this.name = name;
    const network: Network = {
      open: (_api, _code, _token, listener) => {
        const link = (this.link = new SimulatedLink(scheduler, name, listener));
        link.open(host, code, token);
        return {
          close: () => link.close(),
          send: (type, body) => {
            if (type === "act") this.#count((body as { id: string }).id);
            link.send(type, body);
          },
        };
      },
      now: () => scheduler.now,
      // The session's own delay has jitter that no seed fixes.
      after(_ms, run) {
        let isWanted = true;
        scheduler.put(scheduler.lane(`${name} tries again`), () => isWanted && run());
        return () => (isWanted = false);
      },
    };
    const api = new Api("http://127.0.0.1/");
    this.session = new LiveSession({
      api,
      code,
      token,
      network,
      evolveView: (view, line) => ledger.evolveView(view, line),
    });
    this.session.listen({ snapshot: () => this.views.push(this.session.view) });
  }

  act(type: (typeof KINDS)[number]): void {
    const mark = `${this.name}${this.answers.size}`;
    this.answers.set(mark, null);
    void this.session.act({ type, mark }).then((answer) => this.answers.set(mark, answer));
  }

  #count(id: string): void {
    if (this.#sent.has(id)) this.resent++;
    this.#sent.add(id);
  }
}
