import type { Command, Option } from "commander";
import { makeProgram } from "../../server/cli/program.ts";
import { code, sentence, table } from "./markdown.ts";

function defaultOf({ defaultValue, defaultValueDescription, mandatory }: Option): string {
  if (mandatory) return "Required";
  return defaultValue === undefined ? "" : code(defaultValueDescription ?? String(defaultValue));
}

function flagRow(option: Option): string[] {
  const choices = option.argChoices ? ` One of ${option.argChoices.map(code).join(", ")}.` : "";
  const twin = option.envVar ? code(option.envVar) : "";
  return [code(option.flags), twin, defaultOf(option), sentence(option.description) + choices];
}

/** A command that has the flags of an earlier one lists only those that differ. */
function sectionOf(command: Command, earlier: readonly Command[]): string[] {
  const flagsOf = ({ options }: Command): string => options.map(({ flags }) => flags).join();
  const model = earlier.find((other) => other.options.length > 1 && flagsOf(other) === flagsOf(command));
  const known = model?.options.map((option) => flagRow(option).join()) ?? [];
  const rows = [
    ...command.registeredArguments.map((each) => [
      code(`<${each.name()}>`),
      "",
      "",
      sentence(each.description),
    ]),
    ...command.options.map(flagRow).filter((row) => !known.includes(row.join())),
  ];
  const shared = model
    ? ` It has the other flags of [\`parea ${model.name()}\`](#parea-${model.name()}) too.`
    : "";
  return [
    `## parea ${command.name()}`,
    sentence(command.description()) + shared,
    ...(rows.length > 0 ? [table(["Takes", "Twin", "Default", "Meaning"], rows)] : []),
  ];
}

export async function describeCommands(): Promise<string> {
  const { commands } = await makeProgram();
  return commands.flatMap((command, i) => sectionOf(command, commands.slice(0, i))).join("\n\n");
}
