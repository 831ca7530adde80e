import { expect, test } from "vitest";
import { faultOf } from "./faults.ts";

test("a fault names files as the project does", () => {
  const error = new SyntaxError("Unexpected token in file:///game/src/rules.ts?edition=3:12");
  error.stack =
    "file:///game/src/rules.ts?edition=3:12\n    at deal (file:///game/src/deck.ts?edition=3:4:5)";
  expect(faultOf(error, "/game")).toMatchObject({
    message: "Unexpected token in src/rules.ts:12",
    stack: ["src/rules.ts:12", "deal (src/deck.ts:4:5)"],
  });
});
