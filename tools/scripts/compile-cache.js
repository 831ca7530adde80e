// Tests start hundreds of processes and threads. With one cache of compiled code, each takes a third of the time.
import { join } from "node:path";

process.env.NODE_COMPILE_CACHE ??= join(import.meta.dirname, "../../node_modules/.cache/compiled");
