import { defineGame, reject, type Seat, seedSetting, z } from "parea";

/** The dragon wakes at a secret amount of noise, from the first of these to the second. */
export const [LIGHT_SLEEP, DEEP_SLEEP] = [10, 20];
/** What everyone sees. The state is this and the secret. */
export type View = { goal: number; thieves: Thief[]; turn: number; roll: number; noise: number };
type Thief = { seat: Seat; gold: number; isAway?: boolean };
export type Event =
  | { type: "began"; seats: Seat[] }
  | { type: "came" | "went"; seat: Seat }
  | { type: "slept"; wakesAt?: number }
  | { type: "stole" | "burnt"; seat: Seat; gold: number }
  | { type: "passed" };

export const thiefOf = (view: View) => view.thieves[view.turn % view.thieves.length];
export const winnerOf = (view: View) => view.thieves.find(({ gold }) => gold >= view.goal);
const scoresOf = (view: View) => view.thieves.map(({ seat, gold }) => ({ seat, score: gold }));

/** Events are the only way that anything changes, on the server and in each player's view. */
function evolve(view: View, event: Event): void {
  const thief = "seat" in event && view.thieves.find(({ seat }) => seat === event.seat);
  if (thief && "gold" in event) thief.gold += event.gold;
  else if (thief) thief.isAway = event.type === "went";
  if (event.type === "began") view.thieves = event.seats.map((seat) => ({ seat, gold: 0 }));
  if (event.type === "slept") view.noise = 0;
  if (event.type === "stole") [view.roll, view.noise] = [event.gold, view.noise + event.gold];
  if (event.type === "passed") [view.turn, view.roll] = [view.turn + 1, 0];
}

export default defineGame({
  id: "my-game",
  title: "My Game",
  blurb: "Rob a sleeping dragon, one roll at a time. Stop before it wakes.",
  config: z.object({ goal: z.int().min(10).max(99).default(30).meta({ title: "Goal" }), seed: seedSetting }),
  action: z.object({ type: z.enum(["steal", "pass"]), turn: z.int().min(0) }),
  seats: () => ({ min: 1, max: 4, joinLate: false }),
  initial: ({ goal }) => ({ goal, thieves: [] as Thief[], turn: 0, roll: 0, noise: 0, wakesAt: 0 }),
  decide(state, input, { seat, random, emit }) {
    const sleep = () => emit({ type: "slept", wakesAt: random().between(LIGHT_SLEEP, DEEP_SLEEP) });
    if (input.type === "@start") emit({ type: "began", seats: input.seats });
    if (input.type === "@start") return sleep();
    if (!("turn" in input)) return emit({ type: input.type === "@back" ? "came" : "went", seat: seat! });
    const thief = thiefOf(state);
    if (thief?.seat !== seat || input.turn !== state.turn) return reject("not-your-turn", "Wait your turn.");
    if (input.type === "pass") return state.roll ? emit({ type: "passed" }) : reject("early", "Steal first.");
    emit({ type: "stole", seat, gold: random().between(1, 6) });
    if (state.noise < state.wakesAt) return;
    emit({ type: "burnt", seat, gold: -Math.ceil(thief.gold / 2) });
    sleep();
    emit({ type: "passed" });
  },
  evolve(state, event) {
    evolve(state, event);
    if (event.type === "slept") state.wakesAt = event.wakesAt ?? 0;
  },
  // Of the state, only what these two return leaves the server. This code and the settings are public.
  view: ({ wakesAt: _secret, ...view }): View => view,
  reveal: (event: Event): Event => (event.type === "slept" ? { type: "slept" } : event),
  evolveView: evolve,
  outcome: (state) => (winnerOf(state) ? { result: "won", scores: scoresOf(state), ranked: true } : null),
  isContest: () => true,
  standIns: ({ thieves }) => thieves.filter(({ isAway }) => isAway).map(({ seat }) => seat),
  bot(view, seat, strength) {
    if (thiefOf(view)?.seat !== seat) return null;
    const isBold = view.roll === 0 || view.noise < { weak: 16, fair: 13, strong: 10 }[strength];
    return { type: isBold ? "steal" : "pass", turn: view.turn } as const;
  },
});
