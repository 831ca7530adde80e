import { borrowPrograms } from "../borrowed.ts";
import { benchCommits } from "./commits.ts";
import { benchProcesses } from "./processes.ts";

export async function benchCluster(): Promise<void> {
  const programs = await borrowPrograms();
  if (
    process.platform !== "linux" ||
    !programs.findProgram("initdb") ||
    !programs.findProgram("redis-server")
  )
    return console.log("Skipped: the cluster's benchmark needs Linux, PostgreSQL and Redis.");
  await benchProcesses();
  await benchCommits();
}
