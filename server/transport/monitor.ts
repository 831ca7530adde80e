import { monitor } from "@colyseus/monitor";

/** Colyseus's page of rooms, as an Express handler. */
export function roomMonitor(): ReturnType<typeof monitor> {
  return monitor({ columns: ["roomId", "name", "clients", "elapsedTime", "processId"] });
}
