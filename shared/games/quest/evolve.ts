import type { PartyEvent } from "./events.ts";
import { applyTables, nextPoll } from "./evolve-tables.ts";
import { narrate } from "./narrate.ts";
import { type Battle, type Hero, heroAt, monsterAt, type Party } from "./party.ts";
import { isSame, withGround } from "./squares.ts";

const LINES_KEPT = 40;

export function evolveParty(party: Party, event: PartyEvent): void {
  const line = narrate(party, event);
  apply(party, event);
  if (line === null) return;
  party.logged++;
  if (party.log.push(line) > LINES_KEPT) party.log.shift();
}

/** Other people's packs have prices such as 6.5, so money is kept to the hundredth. */
function addRubles(hero: Hero, rubles: number): void {
  hero.rubles = Math.round((hero.rubles + rubles) * 100) / 100;
}

function takeItem(hero: Hero, item: number): void {
  hero.owned = hero.owned.filter((other) => other !== item);
  hero.equipped = hero.equipped.filter((other) => other !== item);
}

function apply(party: Party, event: PartyEvent): unknown {
  const battle = party.battle as Battle;
  const hero = heroAt(party, "hero" in event && typeof event.hero === "number" ? event.hero : 0);
  switch (event.type) {
    case "sat":
      if (event.side === undefined)
        return party.seats.push({ seat: event.seat, bot: event.bot, away: false });
      party.arena?.entrants.push({ seat: event.seat, side: event.side });
      return party.seats.push({ seat: event.seat, bot: event.bot, away: false, side: event.side });
    case "left":
      if (party.road) applyTables(party, { type: "voted", seat: event.seat, option: null });
      party.browsing = party.browsing.filter((seat) => seat !== event.seat);
      return (party.seats = party.seats.filter(({ seat }) => seat !== event.seat));
    case "away":
      party.browsing = party.browsing.filter((seat) => seat !== event.seat);
      return (party.seats = party.seats.map((other) =>
        other.seat === event.seat ? { ...other, away: event.away } : other,
      ));
    case "guided":
      return (party.guide = event.seat);
    case "recruited":
      return party.heroes.push({
        ...event.hero,
        owned: [...event.hero.owned],
        equipped: [...event.hero.equipped],
      });
    case "dismissed":
      return party.heroes.splice(event.hero, 1);
    case "handed":
      return (hero.seat = event.seat);

    case "entered":
      return Object.assign(party, {
        stage: "travel",
        land: { ...event.land },
        at: event.at,
        cameFrom: event.at,
        browsing: [],
      });
    case "revealed":
      for (const [x, y, ground] of event.squares)
        party.land.rows = withGround(party.land.rows, { x, y }, ground);
      return (party.land.sites = [...party.land.sites, ...event.sites]);
    case "moved":
      party.tally.steps++;
      return Object.assign(party, { cameFrom: party.at, at: event.to, browsing: [] });
    case "visited":
      return (party.land.sites = party.land.sites.map((site) =>
        isSame(site, event.site) ? { ...site, visited: true } : site,
      ));
    case "rested":
      return party.heroes.forEach((each) =>
        Object.assign(each, { health: each.maxHealth, mana: each.maxMana }),
      );
    case "browsing":
      return (party.browsing = [
        ...party.browsing.filter((seat) => seat !== event.seat),
        ...(event.on ? [event.seat] : []),
      ]);

    case "bought":
      hero.owned.push(event.item);
      return addRubles(hero, -event.rubles);
    case "sold":
      takeItem(hero, event.item);
      return addRubles(hero, event.rubles);
    case "equipped":
      return hero.equipped.push(event.item);
    case "unequipped":
      return (hero.equipped = hero.equipped.filter((item) => item !== event.item));
    case "drank":
      takeItem(hero, event.item);
      return (hero[event.stat] = event.value);
    case "gave":
      takeItem(hero, event.item);
      return heroAt(party, event.to).owned.push(event.item);
    case "paid":
      addRubles(hero, -event.rubles);
      return addRubles(heroAt(party, event.to), event.rubles);
    case "found":
      return party.heroes.forEach((each) => addRubles(each, event.rubles));

    case "ambushed": {
      const monsters = event.monsters.map((monster) => ({ ...monster, weakened: { ...monster.weakened } }));
      party.stage = "battle";
      party.battle = { monsters, rounds: 0, choices: [], due: null, isLate: false, omen: null };
      if (party.road) nextPoll(party.road);
      return event.band && (party.battle.band = event.band);
    }
    case "round":
      party.round++;
      battle.rounds++;
      if (event.intents) Object.assign(battle, { intents: event.intents, suggestions: [], decided: [] });
      return Object.assign(battle, {
        choices: party.heroes.map(() => null),
        due: event.due,
        isLate: false,
        omen: event.omen,
      });
    case "chose":
      if (party.arena) applyTables(party, { type: "decided", hero: event.hero, on: event.choice !== null });
      return (battle.choices[event.hero] = event.choice);
    case "late":
      return Object.assign(party.battle ?? party.arena ?? {}, { isLate: true, due: null });
    case "struck": {
      const monster = monsterAt(party, event.monster);
      hero.mana -= event.spell?.mana ?? 0;
      return (monster.health = Math.max(0, monster.health - (event.damage ?? 0)));
    }
    case "weakened":
      return (monsterAt(party, event.monster).weakened[event.element] = {
        reduction: event.reduction,
        rounds: event.rounds,
      });
    case "guarded":
    case "cornered":
      return undefined;
    case "hit":
      return (hero.health = Math.max(0, hero.health - (event.damage ?? 0)));
    case "gathered":
      return (monsterAt(party, event.monster).health += event.health ?? 0);
    case "regained":
      return regain(party, event);

    case "fought":
      if (event.result === "defeat") party.tally.defeats++;
      if (event.result === "victory") {
        party.tally.victories++;
        party.tally.monsters += battle.monsters.length;
      }
      return Object.assign(party, { stage: "travel", battle: null });
    case "rewarded":
      hero.experience += event.experience;
      return addRubles(hero, event.rubles);
    case "robbed":
      return addRubles(hero, -event.rubles);
    case "revived":
      return (hero.health = event.health);
    case "grew":
      hero.health += event.growth.maxHealth - hero.maxHealth;
      hero.mana += event.growth.maxMana - hero.maxMana;
      return Object.assign(hero, event.growth);
    case "ended":
      return Object.assign(party, { stage: "over", battle: null, end: event.end });
    default:
      return applyTables(party, event);
  }
}

function regain(party: Party, { heroes, monsters }: Extract<PartyEvent, { type: "regained" }>): void {
  heroes.forEach(([health, mana], i) => {
    heroAt(party, i).health += health;
    heroAt(party, i).mana += mana;
  });
  monsters.forEach((health, i) => {
    const monster = monsterAt(party, i);
    monster.health += health;
    monster.weakened = Object.fromEntries(
      Object.entries(monster.weakened)
        .filter(([, { rounds }]) => rounds > 1)
        .map(([element, { reduction, rounds }]) => [element, { reduction, rounds: rounds - 1 }]),
    );
  });
}
