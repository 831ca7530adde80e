// One schedule: a room or two, a storm of faults, a calm in which everything settles, and then the checks.
import assert from "node:assert/strict";
import { hashToken } from "../../../server/rooms/identity.ts";
import { start } from "../../../server/rooms/leader-commands.ts";
import { newMatchRecord } from "../../../server/rooms/loaded-match.ts";
import { emptyRoom } from "../../../server/rooms/roster.ts";
import type { Store } from "../../../server/store/store.ts";
import { times } from "../waiting.ts";
import { KINDS, ledger, type Line } from "./ledger.ts";
import { Player } from "./player.ts";
import { SimulatedProcess, type Weather } from "./process.ts";
import type { Scheduler } from "./scheduler.ts";

const STORM_STEPS = 80;
const MOST_CALM_STEPS = 5000;
/** The seats of each room. The first has a spectator too; a second shares its commits. */
const ROOMS = [[2], [2], [1], [2, 1]];

interface Table {
  code: string;
  match: string;
  players: Player[];
}

export class Schedule implements Weather {
  storeFailure = 0;
  readonly #scheduler: Scheduler;
  readonly #store: Store;
  readonly #counts: Map<string, number>;
  /** New connections go to the first. The others have lost their rooms to it, and do not know that yet. */
  #processes: [SimulatedProcess, ...SimulatedProcess[]];

  constructor(scheduler: Scheduler, store: Store, counts: Map<string, number>) {
    this.#scheduler = scheduler;
    this.#store = store;
    this.#counts = counts;
    this.#processes = [new SimulatedProcess(scheduler, store, this)];
  }

  count(what: string, more = 1): void {
    this.#counts.set(what, (this.#counts.get(what) ?? 0) + more);
  }

  async run(): Promise<void> {
    const { random } = this.#scheduler;
    const tables: Table[] = [];
    for (const [index, seats] of random.pick(ROOMS).entries()) tables.push(await this.#setUp(index, seats));
    const players = tables.flatMap((table) => table.players);
    await this.#settle();

    this.storeFailure = random.pick([0, 0.15, 0.3]);
    const faults = random.pick([0.02, 0.04, 0.08]);
    for (let step = 0; step < STORM_STEPS; step++) {
      if (random.chance(faults)) await this.#strike(random.pick(players));
      else if (random.chance(faults / 4)) await this.#meddle(random.pick(tables));
      else if (random.chance(0.15) || !(await this.#scheduler.step())) await this.#play(random.pick(players));
    }

    this.storeFailure = 0;
    for (const ousted of this.#processes.splice(1)) ousted.crash();
    await this.#settle();
    // A room that another process claimed later finds that out only when it writes.
    await this.#scheduler.pass(1000);
    for (const table of tables) table.players[0]?.act("plain");
    await this.#settle();
    for (const table of tables) await this.#check(table);
  }

  async #setUp(index: number, seatCount: number): Promise<Table> {
    const [process] = this.#processes;
    const code = process.services.entropy(8).toString("hex");
    const names = times(seatCount, (seat) => "ABCD".charAt(2 * index + seat));
    const seats = names.map((name, seat) => ({
      seat,
      name,
      tokenHash: hashToken(name),
      muted: false,
      marks: { guest: null, address: null },
    }));
    const match = newMatchRecord(process.services, code, ledger, {});
    assert(await this.#store.createRoom({ ...emptyRoom(code, false), seats, leader: 0 }, match));
    const started = process.find(code).then(({ live }) => live.run(start));
    await this.#settle();
    await started;
    const join = (name: string, token?: string): Player =>
      new Player(this.#scheduler, () => this.#processes[0], { name, code, token });
    const players = names.map((name) => join(name, name));
    return { code, match: match.id, players: index === 0 ? [...players, join("the spectator")] : players };
  }

  async #play(player: Player): Promise<void> {
    const { random } = this.#scheduler;
    if (random.chance(0.1)) return this.#scheduler.pass(random.pick([50, 2000, 11_000, 31_000]));
    if (random.chance(0.1)) return this.#scheduler.do(`${player.name} chats`, () => player.session.say("Hi"));
    const kind = random.chance(0.6) ? "plain" : random.pick(KINDS);
    await this.#scheduler.do(`${player.name} makes ${kind} move ${player.answers.size}`, () =>
      player.act(kind),
    );
  }

  #strike({ name, link }: Player): Promise<void> {
    const next = (): SimulatedProcess => new SimulatedProcess(this.#scheduler, this.#store, this);
    const [fault, happen] = this.#scheduler.random.pick<[string, () => void]>([
      ["cut links", () => link?.cut()],
      ["slow links given up", () => link?.giveUp()],
      ["crashes", () => this.#processes.splice(0, 1, next())[0]?.crash()],
      ["takeovers by another process", () => this.#processes.unshift(next())],
    ]);
    this.count(fault);
    return this.#scheduler.do(`FAULT: ${fault} (${name})`, happen);
  }

  /** Only a finished match is packed in earnest, but pages have to read like rows whenever they come. */
  async #meddle({ match }: Table): Promise<void> {
    const { random } = this.#scheduler;
    const checkpoint = random.chance(0.5) && (await this.#store.readCheckpoint(match));
    const fault = checkpoint ? "damaged checkpoints" : "packed pages";
    if (checkpoint) {
      const at = random.below(checkpoint.length);
      await this.#store.putCheckpoint(match, 0, checkpoint.with(at, (checkpoint[at] ?? 0) ^ 1));
    } else await this.#store.packPage(match);
    this.count(fault);
    return this.#scheduler.do(`FAULT: ${fault}`, () => {});
  }

  async #settle(): Promise<void> {
    await this.#scheduler.do("calm", () => {});
    for (let steps = 0; await this.#scheduler.step(); steps++)
      assert(steps < MOST_CALM_STEPS, "It never comes to rest.");
  }

  async #check({ code, match, players }: Table): Promise<void> {
    const entries = await this.#store.readEntries(match, 0, MOST_CALM_STEPS);
    const lines = entries.flatMap(({ events }) => events as Line[]);
    for (const { name, session } of players)
      assert.deepEqual(session.status.peek(), { is: "online" }, `${name} has not come back.`);
    const { live } = await this.#processes[0].find(code);
    const stored = await this.#store.claimRoom(code);

    for (const { name, session, answers, views, resent } of players) {
      for (const [mark, answer] of answers) {
        const places = entries
          .filter(({ events }) => (events as Line[])[0]?.mark === mark)
          .map(({ seq }) => seq);
        assert(answer !== null, `${mark} was never answered.`);
        const isTaken = typeof answer === "number";
        const told = isTaken ? `acknowledged as ${answer}` : `refused as ${answer.code}`;
        assert.deepEqual(
          places,
          isTaken ? [answer] : [],
          `${mark} was ${told}, and is stored at [${places.join()}].`,
        );
        this.count(isTaken ? "acknowledged moves" : "refused moves");
      }
      const visible = lines.filter(({ only }) => only === null || only === session.seat);
      assert.deepEqual(
        session.view,
        live.match.runner.view(session.seat),
        `${name}'s view is not the server's.`,
      );
      assert.deepEqual(session.view.lines, visible, `${name}'s view is not the journal's.`);
      for (const view of views)
        assert.deepEqual(
          view.lines,
          visible.slice(0, view.lines.length),
          `${name} saw what was never stored.`,
        );
      assert.deepEqual(session.facts.peek(), live.facts(), `${name}'s facts are not the server's.`);
      assert.deepEqual(
        session.chat.peek(),
        structuredClone(stored?.chat),
        `${name}'s chat is not the stored one.`,
      );
      this.count("resent actions", resent);
    }
  }
}
