// The rules. They run on the server 30 times a second, and lengths are in the court's own units.
import { clamp, defineRealtime, type Inputs, type Random, type Seat, type Tick, z } from "parea";

export const COURT = { width: 160, height: 100 };
export const PADDLE = { reach: 10, speed: 2.5, fromEnd: 8 };
const SERVE_TICKS = 30;
const FASTEST = 5;
const BOT_SIGHT = { weak: 35, fair: 60, strong: 110 };

const input = z.object({ y: z.int().min(-1).max(1) });
type Input = z.output<typeof input>;
type Event = { type: "returned" | "scored"; seat: Seat };

type Paddle = { seat: Seat; x: number; y: number; points: number };
type Ball = { x: number; y: number; dx: number; dy: number; waits: number };
type Court = { goal: number; paddles: Paddle[]; ball: Ball };

function serve(toward: number, random: Random): Ball {
  // Two paddles that stood still would return a level ball for ever.
  const dy = (random.pick([-1, 1]) * random.between(1, 8)) / 8;
  return { x: COURT.width / 2, y: COURT.height / 2, dx: 1.5 * toward, dy, waits: SERVE_TICKS };
}

/** A player's own device runs this too, so that their paddle answers at once. */
function move(paddle: Paddle, { y }: Input): void {
  paddle.y = clamp(paddle.y + y * PADDLE.speed, PADDLE.reach, COURT.height - PADDLE.reach);
}

function step(court: Court, inputs: Inputs<Input>, tick: Tick<Event>): void {
  const { paddles, ball } = court;
  for (const paddle of paddles) move(paddle, inputs.of(paddle.seat));
  if (ball.waits > 0) {
    ball.waits--;
    return;
  }

  const [hitter, receiver] = (ball.dx > 0 ? paddles : paddles.toReversed()) as [Paddle, Paddle];
  const passesPaddle = (receiver.x - ball.x) / ball.dx > 0 && (receiver.x - ball.x) / ball.dx <= 1;
  ball.x += ball.dx;
  ball.y = clamp(ball.y + ball.dy, 0, COURT.height);
  if (ball.y === 0 || ball.y === COURT.height) ball.dy = -ball.dy;

  if (passesPaddle && Math.abs(ball.y - receiver.y) <= PADDLE.reach + 2) {
    // Each return is faster, and the paddle's ends send the ball off at a slant.
    ball.dx = clamp(-ball.dx * 1.1, -FASTEST, FASTEST);
    ball.dy = ((ball.y - receiver.y) / PADDLE.reach) * Math.abs(ball.dx);
    tick.emit({ type: "returned", seat: receiver.seat });
  } else if (ball.x < 0 || ball.x > COURT.width) {
    hitter.points++;
    court.ball = serve(Math.sign(ball.dx), tick.random());
    tick.emit({ type: "scored", seat: hitter.seat });
  }
}

export default defineRealtime({
  id: "my-game",
  title: "My Game",
  blurb: "Two paddles and a ball.",
  config: z.object({ goal: z.int().min(1).max(21).default(5).meta({ title: "Points to win" }) }),
  seats: () => ({ min: 2, max: 2, joinLate: false }),
  isContest: () => true,
  input,
  initial: ({ goal }, players, random): Court => ({
    goal,
    paddles: players.map(({ seat }, side) => {
      const x = side === 0 ? PADDLE.fromEnd : COURT.width - PADDLE.fromEnd;
      return { seat, x, y: COURT.height / 2, points: 0 };
    }),
    ball: serve(random().pick([-1, 1]), random()),
  }),
  step,
  view: (court) => court,
  predict: { figure: ({ paddles }, seat) => paddles.find((paddle) => paddle.seat === seat), move },
  outcome({ goal, paddles }) {
    const scores = paddles.map(({ seat, points }) => ({ seat, score: points }));
    return paddles.some(({ points }) => points >= goal) ? { result: "won", scores, ranked: true } : null;
  },
  /** It follows the ball once that is near. A stronger one looks further. */
  bot({ paddles, ball }, seat, strength) {
    const { x, y } = paddles.find((paddle) => paddle.seat === seat) as Paddle;
    const off = (Math.abs(ball.x - x) < BOT_SIGHT[strength] ? ball.y : COURT.height / 2) - y;
    return { y: Math.abs(off) > PADDLE.reach / 2 ? Math.sign(off) : 0 };
  },
});
