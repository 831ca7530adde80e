import { expect } from "@playwright/test";
import { nearest } from "../../shared/games/lanterns/state.ts";
import { Arena, distance, middleOf } from "../../shared/index.ts";

export const stageOf = ({ page }) => page.locator(".night .stage-view");

/** The view that the last frame was drawn from. */
export const pictureOf = (player) => stageOf(player).evaluate(({ scene }) => scene.shown);

export async function isUnderWay(player) {
  await expect
    .poll(() => stageOf(player).evaluate(({ scene }) => scene.shown && scene.session.now()))
    .toBeGreaterThan(0);
  await expect(player.page.locator(".go-in")).toBeHidden();
}

/** Works the stick with real keys, or on a phone with a real thumb. `push` takes a direction, or `null` to let go. */
export async function stickOf({ page, isTouch }) {
  if (!isTouch) {
    let down = [];
    return async (way) => {
      const { x, y } = way ?? { x: 0, y: 0 };
      const keys = Object.entries({ a: -x, d: x, w: -y, s: y }).flatMap(([key, part]) =>
        part > 0.38 ? key : [],
      );
      const [before, { keyboard }] = [down, page];
      down = keys;
      await Promise.all([
        ...before.filter((key) => !keys.includes(key)).map((key) => keyboard.up(key)),
        ...keys.filter((key) => !before.includes(key)).map((key) => keyboard.down(key)),
      ]);
    };
  }
  const cdp = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) => cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
  const base = { x: 90, y: page.viewportSize().height - 110 };
  let isDown = false;
  return async (way) => {
    if (way && !isDown) await send("touchStart", base);
    if (way) await send("touchMove", { x: base.x + 48 * way.x, y: base.y + 48 * way.y });
    else if (isDown) await send("touchEnd");
    isDown = way !== null;
  };
}

export const homeIn = ({ entrants, viewer }) => middleOf(entrants.find(({ seat }) => seat === viewer).hearth);

/** The nearest firefly in sight, or else the nearest swarm. */
export function preyIn({ fireflies, me, plan }) {
  return nearest(fireflies.filter(Boolean), me) ?? nearest(Arena.of(plan).marks("swarm").map(middleOf), me);
}

const drawnView = (player) => stageOf(player).evaluate(({ scene }) => scene.session.picture());

/** Walks round the walls toward what `aim` picks from each view, until it picks nothing. */
export async function roam(player, aim, look = () => drawnView(player)) {
  const push = await stickOf(player);
  const step = async () => {
    const view = await look();
    const goal = view.me && (await aim(view));
    await push(goal && distance(goal, view.me) > 0 ? Arena.of(view.plan).toward(view.me, goal) : null);
    return Boolean(goal);
  };
  await expect.poll(step, { intervals: [40], timeout: 70_000 }).toBe(false);
}
