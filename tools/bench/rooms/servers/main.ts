// The process that is measured. It runs one server, and answers the load process's questions about itself.
import { tuneCollector } from "../../../../server/base/heap.ts";

export interface Reading {
  cpuMicroseconds: number;
  heapBytes: number;
}

const [kind = "", argument = ""] = process.argv.slice(2);
const { serve } = (await import(`./${kind}.ts`)) as { serve: (argument: string) => Promise<number> };

process.on("message", (question) => {
  const { user, system } = process.cpuUsage();
  // Twice, since array buffers are freed a collection after their owners.
  if (question === "heap") for (let i = 0; i < 2; i++) globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  process.send?.({ cpuMicroseconds: user + system, heapBytes: heapUsed + arrayBuffers } satisfies Reading);
});
process.on("disconnect", () => process.exit());
const port = await serve(argument);
// Every server gets the flags that Parea gives itself.
tuneCollector();
process.send?.(`http://127.0.0.1:${port}/`);
