import type { Pack } from "../pack/pack.ts";
import type { Breed, Move, Skill } from "../pack/tables.ts";
import { SMALL_PACK } from "./small-pack.ts";

function breed(name: string, moves: Move[], more: Partial<Breed> = {}): Breed {
  const usual = { region: 1, isGuardian: false, health: 100, defence: 0, dodge: 0, trick: "" };
  return { name, family: "dragon", ...usual, moves, ...more };
}

function skill(name: string, heroClass: Skill["class"], level: number, move: Omit<Move, "name">): Skill {
  return { name, class: heroClass, level, mana: 10, ...move };
}

const BITE: Move = { name: "Bite", aim: "foe", effects: { strike: 100 } };

/** The small pack as a road and an arena need it: a monster for each kind of trick, and a few skills and events. */
export const PACK_WITH_TABLES: Pack = {
  ...SMALL_PACK,
  tables: {
    breeds: [
      breed("Biter", [BITE]),
      breed("Breather", [{ name: "Breath", aim: "foes", effects: { blast: 100, slow: 1 } }]),
      breed("Shielder", [{ name: "Wall", aim: "friend", effects: { shield: 200 } }], { defence: 50 }),
      breed("Healer", [{ name: "Dew", aim: "friend", effects: { heal: 100 } }, BITE], { dodge: 50 }),
      breed("Thief", [
        { name: "Snatch", aim: "foe", effects: { steal: 10 } },
        { name: "Fly Off", aim: "self", effects: { vanish: 1, slow: 1 } },
      ]),
      ...[1, 2, 3].map((region) => breed(`Warden ${region}`, [BITE], { region, isGuardian: true })),
    ],
    skills: [
      skill("Bash", "warrior", 1, { aim: "foe", effects: { strike: 100, stun: 1 } }),
      skill("Feint", "warrior", 1, { aim: "foe", effects: { strike: 50, expose: 50 } }),
      skill("Cleave", "warrior", 2, { aim: "foes", effects: { strike: 50 } }),
      skill("Riposte", "warrior", 2, { aim: "self", effects: { thorns: 100 } }),
      skill("Venom", "sorcerer", 1, { aim: "foe", effects: { poison: 50 } }),
      skill("Bless", "sorcerer", 1, { aim: "friend", effects: { rally: 100 } }),
      skill("Cover", "paladin", 1, { aim: "friend", effects: { cover: 50 } }),
      skill("Mend", "paladin", 1, { aim: "friend", effects: { heal: 100 } }),
    ],
    events: [
      {
        name: "Camp",
        isCamp: true,
        text: "",
        options: [
          { name: "Spar", gives: { experience: 200 } },
          { name: "Sleep", gives: { health: 50 } },
        ],
      },
      {
        name: "Pedlar",
        isCamp: false,
        text: "A pedlar blocks the way.",
        options: [
          { name: "Buy", gives: { rubles: -120, strength: 10 } },
          { name: "Fight", gives: { battle: 1 } },
          { name: "Climb round", gives: { health: -100 } },
        ],
      },
    ],
  },
};
