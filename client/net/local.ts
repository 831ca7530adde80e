// Stands in for a server and its network, so that the same sessions and rooms run on one device.
import { deflateSync, strToU8 } from "fflate";
import type { Game, Rejection, Seat, Strength, TypesOf } from "../../shared/core/game.ts";
import { LIMITS } from "../../shared/core/limits.ts";
import type { Step } from "../../shared/core/match.ts";
import { parse } from "../../shared/core/parse.ts";
import type { ClientMessages } from "../../shared/core/protocol.ts";
import { Refusal, refusal, rejected } from "../../shared/core/refusal.ts";
import { counted, readLine } from "../../shared/core/text.ts";
import { Api, ApiError } from "./api.ts";
import { LocalMatch, type LocalPlayer } from "./local-match.ts";
import type { Incoming, Network, RoomLink, RoomListener } from "./network.ts";
import { Room } from "./room.ts";
import { LiveSession } from "./session.ts";
import { SYSTEM_TIMERS } from "./timers.ts";

const CODE = "LOCAL";

/** What `local` takes. */
export interface LocalOptions<G extends Game> {
  /** How many, or their names. The first leads. */
  players: number | readonly string[];
  config?: Partial<TypesOf<G>["config"]>;
}

/** A room for each seat, as `connect` would give, waiting for the first to `start`. Nothing is stored. */
export function local<G extends Game>(
  game: G,
  { players, config = {} }: LocalOptions<G>,
): [Room<G>, ...Room<G>[]] {
  const names =
    typeof players === "number"
      ? Array.from({ length: players }, (_, seat) => `Player ${seat + 1}`)
      : players;
  if (names.some((name) => typeof name !== "string"))
    throw refusal("bad-request", `"players": Give a number, or a list of names. Each room can then choose.`);
  const host = new LocalHost(game, parse(game.config, config, "config"), names);
  const rooms = names.map((_, seat) => {
    const token = String(seat);
    const evolveView = (view: unknown, event: unknown): void => game.evolveView(view, event);
    return new Room(
      game,
      host,
      new LiveSession({ api: host, code: CODE, token, evolveView, realtime: game.realtime, network: host }),
      token,
    );
  });
  return rooms as [Room<G>, ...Room<G>[]];
}

interface Body {
  choice?: unknown;
  seat?: Seat;
  text: string;
  strength: Strength;
  config?: unknown;
  abandon?: boolean;
}

/** A seat's token is its number. */
class LocalHost extends Api implements Network {
  readonly #game: Game;
  readonly #players: LocalPlayer[];
  /** With how many `events` messages and chat lines each has had. */
  readonly #links = new Map<Seat, { listener: RoomListener; n: number; lines: number }>();
  #match!: LocalMatch;

  constructor(game: Game, config: unknown, names: readonly string[]) {
    super("");
    this.#game = game;
    this.#players = names.map((name, seat) => ({ seat, name, presence: "here" }));
    this.#setUp(config);
  }

  open(_api: Api, _code: string, token: string | undefined, listener: RoomListener): RoomLink {
    const seat = Number(token);
    this.#links.set(seat, { listener, n: 0, lines: 0 });
    listener.facts(this.#match.facts());
    listener.message(this.#snapshotFor(seat));
    return {
      // Later, so that whoever acts on hearing news does not run inside the telling.
      send: (type, body) => queueMicrotask(() => this.#receive(seat, type, body)),
      close: () => {
        this.#links.delete(seat);
        Object.assign(this.#players[seat] as LocalPlayer, { presence: "away" });
        this.#match.goOn();
        this.#showFacts();
      },
    };
  }

  readonly now = (): number => SYSTEM_TIMERS.now();
  readonly after: Network["after"] = (ms, run) => SYSTEM_TIMERS.after(ms, run);

  override async get<T>(): Promise<T> {
    if (this.#match.phase !== "finished")
      throw new ApiError(refusal("wrong-phase", "The match has not finished."));
    return this.#match.replay() as T;
  }

  override async post<T>(path: string, body: object = {}, token?: string): Promise<T> {
    try {
      return this.#command(path.slice(`matches/${CODE}/`.length), Number(token), body as Body) as T;
    } catch (error) {
      throw error instanceof Refusal ? new ApiError(error) : error;
    } finally {
      this.#showFacts();
    }
  }

  #command(name: string, by: Seat, body: Body): unknown {
    const [game, match] = [this.#game, this.#match];
    if (name === "chat") return this.#say(by, readLine(body.text, "A chat line", LIMITS.chatCharacters));
    if (name === "leave") return match.phase === "playing" && match.play({ type: "@leave" }, by);
    if (by !== 0 && (name !== "choice" || (body.seat ?? by) !== by))
      throw refusal("not-leader", "Only the room's leader can do that.");
    if (name === "start") return refuseIf(match.start());
    if (name === "rematch") {
      if (match.phase === "finished" || (match.phase === "playing" && body.abandon))
        return this.#setUp(match.runner.config);
      throw refusal("wrong-phase", "The match has not finished.");
    }

    if (!["choice", "settings", "bots"].includes(name)) throw refusal("bad-request", "That needs a server.");
    if (match.phase !== "lobby") throw refusal("wrong-phase", "The match has started already.");
    if (name === "settings") return body.config && this.#setUp(parse(game.config, body.config, "config"));
    if (name === "choice") {
      const player = this.#players[body.seat ?? by];
      if (!game.choice || !player) throw refusal("bad-request", "There is nothing to choose for that seat.");
      return (player.choice = parse(game.choice, body.choice, "choice"));
    }
    if (!match.facts().botVacancy) throw refusal("full", "There is no seat for a bot.");
    const seat = this.#players.length;
    this.#players.push({ seat, name: `Bot ${seat + 1}`, bot: body.strength, presence: "here" });
    return { seat };
  }

  #setUp(config: unknown): void {
    const { max } = this.#game.seats(config);
    const { length } = this.#players;
    if (length < 1 || length > max)
      throw refusal(
        "bad-request",
        `"players": This game has ${counted(max, "seat")}, and needs somebody in one.`,
      );
    this.#match?.stop();
    this.#match = new LocalMatch(this.#game, config, this.#players, {
      began: () => this.#restart(),
      stepped: (step) => this.#tell(step),
      show: (message) => this.#links.forEach(({ listener }, seat) => listener.message(message(seat))),
    });
    this.#restart();
  }

  #restart(): void {
    for (const [seat, { listener }] of this.#links) listener.message(this.#snapshotFor(seat));
  }

  #receive(seat: Seat, type: keyof ClientMessages, body: unknown): void {
    const send = (message: Incoming): void => this.#links.get(seat)?.listener.message(message);
    if (type === "clock") send({ type, body: [body as number, this.#match.now()] });
    if (type === "signal") this.#relay(seat, body as ClientMessages["signal"]);
    if (type === "input") this.#match.receive(seat, (body as unknown[]).slice(1));
    if (type !== "act") return;
    const { id, action } = body as ClientMessages["act"];
    try {
      refuseIf(this.#match.play(parse(this.#game.action, action, "action"), seat));
      send({ type: "ack", body: [id, this.#match.runner.seq] });
    } catch (error) {
      // On one device, whoever sees a fault of the rules is their author.
      const why = error instanceof Refusal ? error : refusal("rules-failed", (error as Error).message);
      if (why !== error) this.#match.mend();
      send({ type: "refused", body: { ...why.toJSON(), id } });
    }
  }

  #snapshotFor(seat: Seat): Incoming {
    const { id, runner } = this.#match;
    const view = deflateSync(strToU8(JSON.stringify(runner.view(seat))), { level: 0 });
    const n = this.#links.get(seat)?.n ?? 0;
    const body = { game: runner.game.id, match: id, seat, n, seq: runner.seq, time: this.#match.now(), view };
    return { type: "snapshot", body };
  }

  #tell({ entry, seen }: Step): void {
    for (const [seat, link] of this.#links) {
      const events = JSON.parse(JSON.stringify(seen[seat])) as unknown[];
      if (events.length > 0)
        link.listener.message({ type: "events", body: [++link.n, entry.seq, entry.time, events] });
    }
    if (this.#match.phase === "finished") this.#showFacts();
  }

  #hears(speaker: Seat, listener: Seat | null): boolean {
    return this.#match.phase !== "playing" || this.#match.runner.hears(speaker, listener);
  }

  #say(seat: Seat, text: string): void {
    const { name } = this.#players[seat] as LocalPlayer;
    const isForAll = [null, ...this.#players.keys()].every((listener) => this.#hears(seat, listener));
    for (const [listener, link] of this.#links) {
      if (!this.#hears(seat, listener)) continue;
      link.listener.message({
        type: "chat",
        body: [{ n: ++link.lines, seat, name, text, ...(!isForAll && { limited: true }) }],
      });
    }
  }

  #relay(from: Seat, signal: ClientMessages["signal"]): void {
    for (const [seat, { listener }] of this.#links) {
      const sees =
        signal.kind === "typing"
          ? this.#hears(from, seat)
          : this.#game.seesCursor(this.#match.runner.state, from, seat);
      if (seat !== from && sees) listener.message({ type: "signal", body: [from, signal] });
    }
  }

  #showFacts(): void {
    const facts = this.#match.facts();
    for (const { listener } of this.#links.values()) listener.facts(facts);
  }
}

function refuseIf(rejection: Rejection | null): void {
  if (rejection) throw rejected(rejection);
}
