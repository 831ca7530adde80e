// Lanterns on plain Colyseus, as its docs would have it: a fixed timestep, schema state, and a StateView for each player.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type Client, defineRoom, defineServer, Room } from "@colyseus/core";
import { schema, type SchemaType, StateView, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import hosted from "../../../../server/games/lanterns/server.ts";
import { Random } from "../../../../shared/core/random.ts";
import { InputQueue } from "../../../../shared/core/realtime/inputs.ts";
import type { Running } from "../../../../shared/core/realtime/realtime.ts";
import { seedFromText } from "../../../../shared/core/seed.ts";
import { lanterns } from "../../../../shared/games/lanterns/game.ts";
import { TICK_RATE } from "../../../../shared/games/lanterns/numbers.ts";
import { asSeen, type NightView } from "../../../../shared/games/lanterns/sight.ts";
import type { Night } from "../../../../shared/games/lanterns/state.ts";
import { CONFIG, SEATS } from "../workload.ts";

const STATES = ["open", "shut", "dashing", "dazed"];

/** A firefly, a spirit or a rival. */
const Thing = schema({ x: t.int16(), y: t.int16(), carried: t.uint8(), state: t.uint8() }, "Thing");
/** What a player needs of their own figure to predict it. */
const Own = schema(
  {
    x: t.float32(),
    y: t.float32(),
    facingX: t.int8(),
    facingY: t.int8(),
    isShut: t.boolean(),
    carried: t.uint8(),
    dashing: t.uint8(),
    recharge: t.uint8(),
    dazed: t.uint8(),
    safe: t.uint8(),
  },
  "Own",
);
const NightState = schema(
  {
    plan: t.string(),
    ticksLeft: t.uint32(),
    points: t.array("uint16"),
    things: t.map(Thing).view(),
    own: t.map(Own).view(),
  },
  "NightState",
);

export async function serve(): Promise<number> {
  const { realtime } = lanterns;
  const config = lanterns.config.parse({ ...CONFIG, plan: (await hosted.load())[CONFIG.arena] });

  class LanternsRoom extends Room {
    override state = new NightState();
    /** A patch goes out after each tick, as Parea's frames do. */
    override patchRate = 2 ** 30;
    readonly #things: SchemaType<typeof Thing>[] = [];
    readonly #inputs = Array.from({ length: SEATS }, () => new InputQueue(realtime.form));
    readonly #shown = Array.from({ length: SEATS }, (): boolean[] => []);
    #running!: Running<Night>;

    override onCreate({ seed }: { seed: string }): void {
      const players = Array.from({ length: SEATS }, (_, seat) => ({ seat, choice: { team: "any" } }));
      this.#running = realtime.begin(
        config,
        players,
        new Random(seedFromText(seed), "entry:1"),
        false,
      ) as Running<Night>;
      const { bearers, fireflies, spirits, plan } = this.#running.game;
      this.state.plan = plan;
      for (const i of [...bearers, ...fireflies, ...spirits].keys())
        this.state.things.set(String(i), (this.#things[i] = new Thing()));
      this.onMessage("input", (client, [, ...input]: number[]) =>
        this.#inputs[this.clients.indexOf(client)]?.receive(input, this.#running.tick),
      );
      this.onMessage("clock", (client, echo: number) => client.send("clock", [echo, this.clock.elapsedTime]));
    }

    override onJoin(client: Client): void {
      const own = new Own();
      this.state.own.set(client.sessionId, own);
      client.view = new StateView();
      client.view.add(own);
      if (this.clients.length === SEATS) this.setFixedTimestep(() => this.#tick(), TICK_RATE);
    }

    #tick(): void {
      const running = this.#running;
      const events = realtime.step(
        running,
        this.#inputs.map((queue, seat) => [seat, queue.at(running.tick + 1)]),
      );
      running.unjournaled.length = 0;
      this.#copyToState(running.game);
      for (const [seat, client] of this.clients.entries()) {
        this.#show(client, seat, realtime.rules.view(running.game, seat) as NightView);
        const heard = realtime.reveal(running, events, seat);
        if (heard.length > 0) client.send("events", heard);
      }
      this.broadcastPatch();
    }

    #copyToState({ ticksLeft, entrants, bearers, fireflies, spirits }: Night): void {
      this.state.ticksLeft = ticksLeft;
      for (const [i, { points }] of entrants.entries())
        if (this.state.points[i] !== points) this.state.points[i] = points;
      let i = 0;
      const put = (x: number, y: number, carried: number, state: number): void => {
        const thing = this.#things[i++] as SchemaType<typeof Thing>;
        [thing.x, thing.y, thing.carried, thing.state] = [Math.round(x), Math.round(y), carried, state];
      };
      for (const { x, y, carried, state } of bearers.map(asSeen)) put(x, y, carried, STATES.indexOf(state));
      for (const firefly of fireflies) put(firefly?.x ?? 0, firefly?.y ?? 0, 0, 0);
      for (const { x, y, mood } of spirits) put(x, y, 0, Number(mood === "chase"));
    }

    #show(client: Client, seat: number, { me, bearers, fireflies, spirits }: NightView): void {
      const shown = this.#shown[seat] as boolean[];
      [...bearers, ...fireflies, ...spirits].forEach((seen, i) => {
        if ((seen !== null) === (shown[i] ?? false)) return;
        shown[i] = seen !== null;
        client.view?.[seen ? "add" : "remove"](this.#things[i] as SchemaType<typeof Thing>);
      });
      if (!me) return;
      const { x, y, facing, isShut, carried, dashing, recharge, dazed, safe } = me;
      this.state.own.get(client.sessionId)?.assign({
        x,
        y,
        facingX: facing[0],
        facingY: facing[1],
        isShut,
        carried,
        dashing,
        recharge,
        dazed,
        safe,
      });
    }
  }

  const server = createServer();
  const colyseus = defineServer({
    greet: false,
    transport: new WebSocketTransport({ server }),
    rooms: { lanterns: defineRoom(LanternsRoom) },
  });
  await colyseus.listen(0, "127.0.0.1");
  return (server.address() as AddressInfo).port;
}
