// `npm run schedules [-- COUNT [FIRST_SEED]]`. A single schedule is printed step by step.
import { printTable } from "../../bench/table.ts";
import { simulate } from "./simulate.ts";

const [count = 100_000, first = 1] = process.argv.slice(2).map(Number);
if (!Number.isSafeInteger(count) || count < 1 || !Number.isSafeInteger(first)) {
  console.error("Give the number of schedules and the first seed, as whole numbers.");
  process.exit(2);
}

const { counts, trace, failure } = await simulate(first, count, (done) => {
  if (process.stderr.isTTY) process.stderr.write(`${done} of ${count}\r`);
});
if (count === 1) console.log(trace.join("\n"));
if (failure) {
  console.error(`Seed ${failure.seed} fails: ${failure.message}`);
  console.error(`To see it again: npm run schedules -- 1 ${failure.seed}`);
  process.exitCode = 1;
} else {
  printTable([["What", "Times"], ...[...counts].map(([what, times]) => [what, String(times)])]);
  const { user, system } = process.cpuUsage();
  console.log(
    `Seeds ${first} to ${first + count - 1} hold, in ${Math.round((user + system) / 1e6)} s of CPU.`,
  );
}
