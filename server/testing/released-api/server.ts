import type { serve, ServeOptions, Server } from "parea/server";
import { given, made } from "./pins.ts";

made<ServeOptions, { project?: string; port?: number; data?: string; flags?: string[] }>();
given<Server, { url: string; close: () => Promise<void> }>();
given<typeof serve, (options?: ServeOptions) => Promise<Server>>();
