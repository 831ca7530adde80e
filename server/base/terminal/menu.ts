import { cleanText } from "../../../shared/core/text.ts";
import { print } from "./output.ts";
import { type Ask, askUntil } from "./prompt.ts";

export interface MenuItem<T> {
  name: string;
  note?: string;
  value: T;
}

/** Letter case, accents and underscores make no difference to a name. */
function fold(text: string): string {
  return cleanText(text.replaceAll("_", " ")).normalize("NFKD").replace(/\p{M}/gu, "").toUpperCase();
}

/** A numbered menu that also takes a name, or a part that only one name has. Where it can be left, 0 gives `null`. */
export async function menu<T>(
  ask: Ask,
  title: string,
  items: MenuItem<T>[],
  canLeave = true,
): Promise<T | null> {
  const lines = items.map(({ name, note }, i) => cleanText(`${i + 1}. ${name}${note ? ` (${note})` : ""}`));
  await print(["", cleanText(title), ...lines, ...(canLeave ? ["0. Back"] : []), ""].join("\n"));
  const read = (answer: string): { value: T | null } | undefined => {
    const typed = fold(answer);
    if (/^\d+$/.test(typed))
      return canLeave && Number(typed) === 0 ? { value: null } : items[Number(typed) - 1];
    const partly = items.filter(({ name }) => typed !== "" && fold(name).includes(typed));
    const found =
      partly.find(({ name }) => fold(name) === typed) ?? (partly.length === 1 ? partly[0] : undefined);
    return found ?? (canLeave && typed === "BACK" ? { value: null } : undefined);
  };
  return (
    await askUntil(ask, "> ", read, `Type a number from ${canLeave ? 0 : 1} to ${items.length}, or a name.`)
  ).value;
}
