import type { Choice, QuestAction } from "../../../shared/games/quest/actions.ts";
import { heroStats, heroText, mapText, monsterText } from "../../../shared/games/quest/describe.ts";
import { attackDamage, hitChance, salePrice } from "../../../shared/games/quest/formulas.ts";
import type { Good } from "../../../shared/games/quest/pack/pack.ts";
import {
  type Battle,
  goodAt,
  heroAt,
  isOnMarket,
  monsterAt,
  type Party,
  siteHere,
  standing,
} from "../../../shared/games/quest/party.ts";
import { waresOf } from "../../../shared/games/quest/rules/goods.ts";
import { describeBattle } from "../../../shared/games/quest/tactics/describe.ts";
import { DIRECTION_NAMES } from "../../../shared/games/quest/squares.ts";
import { effectOf, KIND_NAMES, percent, REGION_NAMES, VISITS } from "../../../shared/games/quest/words.ts";
import { menu, type MenuItem } from "../../base/terminal/menu.ts";
import { printLines } from "../../base/terminal/output.ts";
import type { Ask } from "../../base/terminal/prompt.ts";
import { movesOf, votesOf } from "./table-menus.ts";

/** What a menu comes to: a move, leaving the game, or nothing, after a look or a step back. */
export type Wish = QuestAction | "quit" | null;

type Command = MenuItem<() => Promise<Wish> | Wish>;

/** The console's questions. They only read the party; the rules have the last word on each answer. */
export class Menus {
  readonly #ask: Ask;
  readonly #party: Party;

  constructor(ask: Ask, party: Party) {
    this.#ask = ask;
    this.#party = party;
  }

  travel(): Promise<Wish> {
    const party = this.#party;
    const site = party.road ? undefined : siteHere(party);
    const owned = (hero: number): number[] => heroAt(party, hero).owned;
    const wares = [...party.goods.keys()].filter(
      (item) => !party.road || party.heroes.some((hero) => waresOf(party, hero).includes(item)),
    );
    const place = party.road
      ? REGION_NAMES[party.land.region]
      : `Row ${party.at.y + 1}, column ${party.at.x + 1}`;
    const ways: MenuItem<QuestAction>[] = party.road
      ? votesOf(party)
      : DIRECTION_NAMES.map((direction) => ({
          name: `Move ${direction}`,
          value: { type: "move", direction },
        }));
    const market: Command[] = [
      { name: "List the market's goods", value: () => this.#show(wares.map((item) => this.#goodLine(item))) },
      {
        name: "Buy",
        value: () =>
          this.#withGood(
            () => wares,
            (hero, item) => ({ type: "buy", hero, item }),
          ),
      },
      {
        name: "Sell",
        value: () => this.#withGood(owned, (hero, item) => ({ type: "sell", hero, item }), salePrice),
      },
    ];
    return this.#run(`${place}${isOnMarket(party) ? ", a market" : ""}. What now?`, [
      ...ways.map((way): Command => ({ ...way, value: () => way.value })),
      {
        name: "Equip or put away",
        value: () =>
          this.#withGood(
            (hero) => this.#held(hero, "weapon", "armor"),
            (hero, item) => this.#change(hero, item),
          ),
      },
      {
        name: "Use a potion",
        value: () =>
          this.#withGood(
            (hero) => this.#held(hero, "potion"),
            (hero, item) => ({ type: "drink", hero, item }),
          ),
      },
      { name: "Map", value: () => this.#show(mapText(party).split("\n")) },
      ...this.#always(),
      ...(isOnMarket(party) ? market : []),
      ...(party.mode === "campaign" && party.heroes.length > 1
        ? [{ name: "Give", value: () => this.#give() }]
        : []),
      ...(site ? [{ name: VISITS[site.kind], value: (): Wish => ({ type: "visit" }) }] : []),
    ]);
  }

  battle(hero: number): Promise<Wish> {
    const party = this.#party;
    const choose = (choice: Choice | null): Wish =>
      choice && { type: "choose", hero, round: party.round, choice };
    const using = async (
      kinds: Good["kind"][],
      then: (item: number) => Promise<Choice | null> | Choice,
    ): Promise<Wish> => {
      const item = await this.#pickGood(hero, this.#held(hero, ...kinds));
      return item === null ? null : choose(await then(item));
    };
    const aim = async (item?: number): Promise<Choice | null> => {
      const target = await this.#pickTarget(hero, item === undefined);
      return target === null
        ? null
        : item === undefined
          ? { do: "attack", target }
          : { do: "cast", item, target };
    };
    const change = (item: number): Choice => ({ do: this.#change(hero, item).type, item });
    const campaign: Command[] = [
      ...(party.tables ? [] : [{ name: "Guard", value: () => choose({ do: "guard" }) }]),
      { name: "Flee", value: () => choose({ do: "flee" }) },
    ];
    const moves: Command[] = party.tables
      ? movesOf(this.#ask, party, hero).map((move) => ({
          ...move,
          value: async () => choose(await move.value()),
        }))
      : [
          { name: "Attack", value: async () => choose(await aim()) },
          { name: "Cast a spell", value: () => using(["spell"], aim) },
        ];
    return this.#run(`${heroText(heroAt(party, hero))}. What now?`, [
      ...moves,
      { name: "Use a potion", value: () => using(["potion"], (item) => ({ do: "drink", item })) },
      { name: "Equip or put away", value: () => using(["weapon", "armor"], change) },
      ...this.#always(),
      ...(party.mode === "campaign" ? campaign : []),
    ]);
  }

  #always(): Command[] {
    const party = this.#party;
    const inventory = party.heroes.flatMap((hero, i) => [
      `${hero.name}: ${hero.rubles} rubles${hero.owned.length === 0 ? ", and nothing else" : ""}`,
      ...hero.owned.map((item) => `- ${this.#goodLine(item, i)}`),
    ]);
    const stats = party.heroes.flatMap((hero) => [
      heroText(hero),
      `- ${heroStats(party, hero)
        .map((stat) => stat.join(" "))
        .join(", ")}`,
    ]);
    const monsters =
      party.tables && party.battle ? describeBattle(party) : (party.battle?.monsters.map(monsterText) ?? []);
    return [
      { name: "Inventory", value: () => this.#show(inventory) },
      {
        name: "Stats",
        value: () => this.#show([...stats, ...monsters]),
      },
      { name: "Quit", value: () => "quit" },
    ];
  }

  async #run(title: string, commands: Command[]): Promise<Wish> {
    return (await menu(this.#ask, title, commands, false))?.() ?? null;
  }

  async #show(lines: string[]): Promise<null> {
    await printLines(["", ...lines]);
    return null;
  }

  #held(hero: number, ...kinds: Good["kind"][]): number[] {
    return heroAt(this.#party, hero).owned.filter((item) => kinds.includes(goodAt(this.#party, item).kind));
  }

  #change(hero: number, item: number): { type: "equip" | "unequip"; hero: number; item: number } {
    return { type: heroAt(this.#party, hero).equipped.includes(item) ? "unequip" : "equip", hero, item };
  }

  #noteOn(item: number, hero?: number, priceOf = (good: Good): number => good.price): string {
    const good = goodAt(this.#party, item);
    const isWorn = hero !== undefined && heroAt(this.#party, hero).equipped.includes(item);
    return `${good.kind}, ${effectOf(good)}; level ${good.level}, ${priceOf(good)} rubles${isWorn ? "; equipped" : ""}`;
  }

  #goodLine(item: number, hero?: number): string {
    return `${goodAt(this.#party, item).name} (${this.#noteOn(item, hero)})`;
  }

  #pickHero(title: string, except?: number): Promise<number | null> | number {
    const heroes = this.#party.heroes.map(({ name, rubles }, value) => ({
      name,
      note: `${rubles} rubles`,
      value,
    }));
    const items = heroes.filter(({ value }) => value !== except);
    return items.length === 1 && items[0] ? items[0].value : menu(this.#ask, title, items);
  }

  #pickGood(hero: number, items: number[], priceOf?: (good: Good) => number): Promise<number | null> {
    const { name, rubles } = heroAt(this.#party, hero);
    if (items.length === 0) return this.#show([`${name} has nothing of the kind.`]);
    const goods = items.map((value) => ({
      name: goodAt(this.#party, value).name,
      note: this.#noteOn(value, hero, priceOf),
      value,
    }));
    return menu(this.#ask, `Which? ${name} has ${rubles} rubles.`, goods);
  }

  #pickTarget(hero: number, isAttack: boolean): Promise<number | null> {
    const party = this.#party;
    const targets = standing((party.battle as Battle).monsters).map((value) => {
      const monster = monsterAt(party, value);
      const damage = isAttack ? `, ${attackDamage(party, heroAt(party, hero), monster)} damage` : "";
      return {
        name: KIND_NAMES[monster.kind],
        note: `health ${monster.health}, ${percent(hitChance(party, monster))} to hit${damage}`,
        value,
      };
    });
    return menu(this.#ask, "At whom?", targets);
  }

  async #withGood(
    itemsOf: (hero: number) => number[],
    then: (hero: number, item: number) => Promise<Wish> | Wish,
    priceOf?: (good: Good) => number,
  ): Promise<Wish> {
    const hero = await this.#pickHero("Which hero?");
    const item = hero === null ? null : await this.#pickGood(hero, itemsOf(hero), priceOf);
    return hero === null || item === null ? null : then(hero, item);
  }

  #give(): Promise<Wish> {
    return this.#withGood(
      (hero) => heroAt(this.#party, hero).owned,
      async (hero, item) => {
        const to = await this.#pickHero("To whom?", hero);
        return to === null ? null : { type: "give", hero, item, to };
      },
    );
  }
}
