import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { ServerResponse } from "node:http";
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import { socketCount } from "../../transport/matchmaker.ts";
import type { FeatureContext } from "../feature.ts";

const RESPONSES = "http.server.response.finish";

/** This process's figures for Prometheus. docs/reference/operations.md lists them. */
export function watchMetrics({ services, rooms, cluster }: FeatureContext): {
  registry: Registry;
  stop: () => void;
} {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });

  /** What cannot be read, such as the size of a database that is down, is NaN; the other figures still come. */
  function gauge(name: string, help: string, read: () => number | Promise<number>): void {
    const made: Gauge = new Gauge({
      name,
      help,
      registers,
      collect: async () => made.set(await Promise.resolve(read()).catch(() => Number.NaN)),
    });
  }
  gauge("parea_rooms", "Match rooms in this process's memory.", () => rooms.loaded);
  gauge("parea_sockets", "Sockets in this process's rooms and scenes.", socketCount);
  gauge("parea_processes", "Processes in the cluster.", async () => (await cluster.processes()).length);
  gauge("parea_stored_bytes", "The size of the stored data.", () => services.store.size());
  gauge(
    "parea_realtime_matches",
    "Real-time matches that are ticking.",
    () => services.tickLoad.running.size,
  );

  function counter(name: string, help: string, read: () => number): void {
    const made: Counter = new Counter({
      name,
      help,
      registers,
      collect: () => (made.reset(), made.inc(read())),
    });
  }
  counter("parea_ticks_total", "Ticks of real-time matches.", () => services.tickLoad.ticks);
  counter(
    "parea_late_ticks_total",
    "Those that ran over half a tick late.",
    () => services.tickLoad.lateTicks,
  );

  const entries = new Counter({
    name: "parea_journal_entries_total",
    help: "Moves and other inputs stored.",
    registers,
  });
  const fenced = new Counter({
    name: "parea_fenced_writes_total",
    help: "Writes refused because the room had a newer owner.",
    registers,
  });
  const failures = new Counter({
    name: "parea_commit_failures_total",
    help: "Commits that failed.",
    registers,
  });
  const seconds = new Histogram({
    name: "parea_commit_seconds",
    help: "How long a commit took.",
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
    registers,
  });
  services.commits.on("failed", () => failures.inc());
  services.commits.on("committed", (commit) => {
    entries.inc(commit.entries);
    fenced.inc(commit.fenced);
    seconds.observe(commit.ms / 1000);
  });

  const responses = new Counter({
    name: "parea_http_responses_total",
    help: "HTTP responses, by status.",
    labelNames: ["status"],
    registers,
  });
  const count = (message: unknown): void =>
    responses.inc({ status: (message as { response: ServerResponse }).response.statusCode });
  subscribe(RESPONSES, count);
  return { registry, stop: () => void unsubscribe(RESPONSES, count) };
}
