import { BadUsage } from "../base/terminal/bad-usage.ts";
import { subjectAt } from "../base/terminal/files.ts";
import type { ConvertFlags } from "../base/terminal/inspector.ts";
import { allInspectors } from "./inspect.ts";

export async function convert(from: string, to: string, flags: ConvertFlags): Promise<void> {
  // What cannot be read as a file goes by its name, and its converter says what is wrong.
  const { head } = await subjectAt(from).catch(() => ({ head: "" }));
  const subject = { path: from, isFolder: false, head };
  const inspector = (await allInspectors()).find((each) => each.convert && each.claims(subject));
  if (!inspector) throw new BadUsage(`${from} is not a kind of file that Parea converts.`);
  if (flags.size !== undefined && inspector.kind !== "obj") throw new BadUsage("--size is for OBJ models.");
  await inspector.convert?.(from, to, flags);
}
