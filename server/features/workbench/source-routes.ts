// Reading and writing the project's code, to mend a line or keep a test without leaving the workbench.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { refusal } from "../../../shared/core/refusal.ts";
import { type Caller, route, type Route } from "../../http/route.ts";

const CODE = /\.(?:[jt]sx?|css)$/;

export function sourceRoutes(folder: string, caller: Caller<void>): Route[] {
  const names = (): string[] =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => CODE.test(name))
      .map((name) => name.replaceAll("\\", "/"))
      .sort();

  function pathOf(name: unknown): string {
    if (typeof name === "string" && names().includes(name)) return join(folder, name);
    throw refusal("not-found", "The project's src/ has no such file.");
  }

  return [
    route({
      at: "GET /dev/api/source",
      caller,
      handle({ request }): unknown {
        const all = names();
        const name = all.find((each) => each === request.query.name) ?? all[0];
        return { name, names: all, text: readFileSync(pathOf(name), "utf8") };
      },
    }),
    route({
      at: "POST /dev/api/source",
      caller,
      body: z.object({ name: z.string(), before: z.string(), text: z.string() }),
      handle({ body: { name, before, text } }) {
        if (readFileSync(pathOf(name), "utf8") !== before)
          throw refusal(
            "changed-on-disk",
            `${name} has been changed elsewhere. Copy your edit, and open the file again.`,
          );
        writeFileSync(pathOf(name), before.includes("\r\n") ? text.replace(/\r?\n/g, "\r\n") : text);
      },
    }),
    route({
      at: "POST /dev/api/tests",
      caller,
      body: z.object({ text: z.string() }),
      handle({ body }): unknown {
        let n = 1;
        while (existsSync(join(folder, `match-${n}.test.ts`))) n++;
        writeFileSync(join(folder, `match-${n}.test.ts`), body.text, { flag: "wx" });
        return { name: `match-${n}.test.ts` };
      },
    }),
  ];
}
