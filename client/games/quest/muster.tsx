import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { fits, LIMITS, type Seat } from "../../../shared/index.ts";
import { CLASSES, type HeroClass } from "../../../shared/games/quest/classes.ts";
import {
  absentWithoutHero,
  heroAt,
  type Party,
  placesLeft,
  seatsWithoutHero,
  sideOfSeat,
} from "../../../shared/games/quest/party.ts";
import { whyNotRecruit } from "../../../shared/games/quest/rules/company.ts";
import { CLASS_NAMES, listed } from "../../../shared/games/quest/words.ts";
import { AddBot, ConfirmButton, nameOf } from "../../index.ts";
import { Sides } from "./arena.tsx";
import { Portrait } from "./parts.tsx";
import { playerName, type Table } from "./table.ts";

const GIFTS: Record<HeroClass, string> = {
  warrior: "Strong and agile: hits hard, and dodges.",
  sorcerer: "Dexterous and agile: the best with spells.",
  paladin: "Strong and dexterous: good at both.",
};

const SPARE_NAMES = ["Alder", "Briar", "Cedar", "Dill", "Elm", "Fern", "Gorse", "Hazel"];

/** With skills, a class is its part in the party's combinations. */
const ROLES: Record<HeroClass, string> = {
  warrior: "Hits hardest, and pays off what others set up.",
  sorcerer: "Primes foes with spells, for friends to strike.",
  paladin: "Covers and heals friends, and fights well.",
};

export function Muster(table: Table): JSX.Element {
  const { party, seat, own, facts, session, act } = table;
  const [wantsMore, setWantsMore] = useState(false);
  const side = sideOfSeat(party, seat) ?? 0;
  const waiting = seatsWithoutHero(party).filter((other) => sideOfSeat(party, other) === side);
  const hasSparePlace = waiting.length + absentWithoutHero(party).length < placesLeft(party, side);
  const canRecruit = seat !== null && !whyNotRecruit(party, seat) && (own.length === 0 || hasSparePlace);
  if (canRecruit && (own.length === 0 || wantsMore || party.arena))
    return <Recruit key={own.length} {...table} done={() => setWantsMore(false)} />;
  if (party.arena) return <Sides {...table} />;

  return (
    <>
      <h2>The party gathers</h2>
      {party.guide === seat && waiting.length === 0 ? (
        <SetOut {...table} />
      ) : (
        <p class="empty" role="status">
          <bdi>
            Waiting for{" "}
            {listed((waiting.length > 0 ? waiting : [party.guide]).map((other) => playerName(table, other)))}{" "}
            {waiting.length > 0 ? "to make a hero" : "to set out"}…
          </bdi>
        </p>
      )}
      {canRecruit && (
        <>
          <small class="soft">There is room for three heroes, and none can join once you have set out.</small>
          <AddBot session={session} facts={facts} />
          <button type="button" onClick={() => setWantsMore(true)}>
            Make another hero
          </button>
        </>
      )}
      {own.map((hero) => (
        <button
          key={hero}
          type="button"
          class="quiet"
          onClick={() => void act({ type: "dismiss", name: heroAt(party, hero).name })}
        >
          <bdi>Start {heroAt(party, hero).name} over</bdi>
        </button>
      ))}
    </>
  );
}

/** Heroes are made only now, so nobody who has stepped away is left behind unawares. */
function SetOut({ party, facts, act }: Table): JSX.Element {
  const [absent] = absentWithoutHero(party);
  const setOut = (): void => void act({ type: "begin" });
  if (absent === undefined) {
    return (
      <button type="button" class="primary" data-first onClick={setOut}>
        Set out
      </button>
    );
  }
  const name = nameOf(facts, absent);
  const isTaken = party.heroes.some((hero) => hero.name.toLowerCase() === name.toLowerCase());
  const hero = {
    name: isTaken || !fits(name, LIMITS.nameCharacters) ? `Hero ${absent + 1}` : name,
    class: suggestedClass(party, absent),
  };
  return (
    <>
      <p class="omen" role="status">
        <bdi>{name}</bdi> is away, and has no hero. None can be made after you set out. Wait, or make one,
        which a bot plays until they are back.
      </p>
      <button
        type="button"
        class="primary"
        data-first
        onClick={() => void act({ type: "recruit", ...hero, seat: absent })}
      >
        <bdi>Make a hero for {name}</bdi>
      </button>
      <ConfirmButton
        question={{
          title: `Leave ${name} behind?`,
          text: "They will have no hero for the whole quest.",
          yes: "Set out",
        }}
        onConfirm={setOut}
      >
        <bdi>Set out without {name}</bdi>
      </ConfirmButton>
    </>
  );
}

/** Friends who all take what is offered make a mixed party, which fares best. */
function suggestedClass(party: Party, seat: Seat | null): HeroClass {
  const side = sideOfSeat(party, seat);
  const free = CLASSES.filter(
    (each) => !party.heroes.some((hero) => hero.class === each && (hero.side ?? 0) === side),
  );
  const waiting = seatsWithoutHero(party).filter((other) => sideOfSeat(party, other) === side);
  return free[waiting.findIndex((other) => other === seat)] ?? free[0] ?? "warrior";
}

/** The arena's clock is running, so nobody has to think of one. Each seat starts at another. */
function spareName({ heroes }: Party, seat: Seat | null): string {
  const names = [...SPARE_NAMES.slice((seat ?? 0) * 2), ...SPARE_NAMES];
  return names.find((name) => !heroes.some((hero) => hero.name === name)) ?? "";
}

function Recruit({ party, facts, seat, own, act, done }: Table & { done: () => void }): JSX.Element {
  const [name, setName] = useState(
    own.length === 0 ? nameOf(facts, seat ?? 0) : party.arena ? spareName(party, seat) : "",
  );
  const [chosen, setChosen] = useState(() => suggestedClass(party, seat));
  const submit = (event: Event): void => {
    event.preventDefault();
    void act({ type: "recruit", name, class: chosen }).then((isTaken) => isTaken && done());
  };
  return (
    <form class="stack tight" onSubmit={submit}>
      <h2>{party.arena && own.length > 0 ? `Hero ${own.length + 1}` : "Make your hero"}</h2>
      <fieldset class="stack tight" aria-label="Class">
        {CLASSES.map((each) => (
          <label key={each} class="choice row">
            <input
              type="radio"
              name="class"
              data-first={each === chosen || undefined}
              checked={each === chosen}
              onChange={() => setChosen(each)}
            />
            <Portrait look={each} />
            <span>
              <strong>{CLASS_NAMES[each]}</strong>
              <small>{(party.tables ? ROLES : GIFTS)[each]}</small>
            </span>
          </label>
        ))}
      </fieldset>
      <label class="field">
        <span>Hero's name</span>
        <input
          type="text"
          required
          autocomplete="off"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      <button type="submit" class="primary">
        Join the party
      </button>
      {own.length > 0 && !party.arena && (
        <button type="button" class="quiet" onClick={done}>
          Never mind
        </button>
      )}
    </form>
  );
}
