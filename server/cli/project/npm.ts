import { spawnSync } from "node:child_process";

/** Says whether it went well. Its output goes to stderr, so that stdout stays the command's own. */
export function npm(cwd: string, line: string): boolean {
  // Under `npx` or `npm run`, these would point it at the project that we were called from.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(?:local_prefix|package|call)$/i.test(name)),
  );
  // On Windows npm is a batch file, which takes a shell.
  return spawnSync(`npm ${line}`, { cwd, env, shell: true, stdio: ["ignore", 2, 2] }).status === 0;
}
