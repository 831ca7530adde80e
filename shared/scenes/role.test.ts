import { expect, test } from "vitest";
import { declarationsOf } from "./files/lines.ts";
import { roleLanguage } from "./files/role-file.ts";
import { Role } from "./role.ts";

const roleOf = (text) =>
  new Role(declarationsOf(roleLanguage.read(text.replaceAll(" ", "\n"))), { x: 0, y: 0 });
const xs = (role, times) => times.map((ms) => Math.round(role.poseAt(ms).x));

test("a role's place is a function of room time, and later passes start where the first ended", () => {
  const role = roleOf("setspeed:2 moveto:120:0 chanim:Wave playsound:hop wait:500 setspeed:1 moveto:60:0");
  expect(xs(role, [0, 500, 1000, 1400, 2000, 2500])).toEqual([0, 60, 120, 120, 90, 60]);
  expect(xs(role, [2750, 3000, 4000, 2750 + 2000 * 1e6])).toEqual([90, 120, 90, 90]);
  expect(role.poseAt(500)).toMatchObject({ isMoving: true, facing: "right", animation: undefined });
  expect(role.poseAt(1200)).toMatchObject({
    isMoving: false,
    animation: "Wave",
    since: expect.closeTo(1000),
  });
  expect(role.poseAt(2000).facing).toBe("left");
  expect(role.route).toEqual({ x: 0, y: 0, w: 120, h: 0 });

  const heard = Array.from({ length: 600 }, (_, i) =>
    role.soundsBetween(i * 10 + 5, i * 10 + 15).map(() => i * 10 + 10),
  );
  expect(heard.flat()).toEqual([1000, 3000, 5000]);
});

test.for([
  "",
  "chanim:Wave",
  "playsound:hop",
  "setspeed:0 moveto:50:50",
  "moveto:0:0 wait:0",
  "wait:0.000001 playsound:hop",
])("the role %j stays where it is, and does not hang", (text) => {
  const role = roleOf(text);
  expect(xs(role, [-5, 0, 1e12])).toEqual([0, 0, 0]);
  expect(role.soundsBetween(1000, 1e12).length).toBeLessThanOrEqual(1);
});

test("a role that only goes somewhere stays there", () => {
  expect(xs(roleOf("moveto:60:0"), [500, 1000, 1e9])).toEqual([30, 60, 60]);
});
