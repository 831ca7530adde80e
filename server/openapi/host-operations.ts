import { z } from "zod";
import { commandBody } from "../features/admin/command-routes.ts";
import { NEEDS } from "../features/content/routes.ts";
import { hostSchema } from "../features/lan/directory.ts";
import { CONNECT } from "../features/commons/feature.ts";
import type { Operations } from "../http/route.ts";
import { replies } from "../http/replies.ts";

export const hostOperations: Operations = {
  checkHealth: {
    route: "GET /healthz",
    summary: "Check the server's health",
    description: "503 while the database or Redis is out of reach.",
    reply: replies.Health,
  },
  readDescription: {
    route: "GET /api/openapi.json",
    summary: "Read this description",
    reply: z.looseObject({}),
  },
  readHost: {
    route: "GET /api/host",
    summary: "See where other devices reach this host",
    reply: replies.HostInfo,
  },
  listNeighbours: {
    route: "GET /api/neighbours",
    summary: "List the other hosts on this host's networks",
    reply: z.array(replies.OtherHost),
  },
  readDirectory: {
    route: "GET /api/directory",
    summary: "List the hosts in this server's directory",
    reply: z.array(replies.ListedHost),
  },
  listHost: {
    route: "POST /api/directory",
    summary: "Put a host in this server's directory",
    description: "Repeat it to renew the entry. No rooms remove it.",
    token: "listing",
    body: hostSchema,
    reply: replies.Empty,
    conflict: "The directory is full.",
  },
};

export const worldOperations: Operations = {
  enterWorld: {
    route: "POST /api/world/connections",
    summary: "Reserve a socket in the Commons",
    description:
      "`Parea-Guest`, of 16 characters or more, names the walker. Without `scene` they are where they left.",
    guest: "required",
    body: CONNECT,
    reply: replies.Reservation,
  },
  readScene: {
    route: "GET /api/scenes/:name",
    summary: "Read a scene, with all that it needs",
    reply: replies.SceneBundle,
  },
  readAssets: {
    route: "POST /api/assets",
    summary: "Read assets by name",
    body: NEEDS,
    reply: replies.AssetList,
  },
  readContentNews: {
    route: "GET /api/content",
    summary: "See when a content file last changed",
    reply: replies.ContentNews,
  },
};

const command = { token: "admin", body: commandBody, reply: replies.Done } as const;

export const adminOperations: Operations = {
  readMetrics: {
    route: "GET /admin/metrics",
    summary: "Read this process's figures for Prometheus",
    token: "admin",
    media: ["text/plain"],
  },
  closeRoom: {
    ...command,
    route: "POST /admin/close-room",
    summary: "Close and delete the room whose code is `target`",
  },
  removeName: {
    ...command,
    route: "POST /admin/remove-name",
    summary: "Replace the name `target` everywhere",
  },
  removeScore: {
    ...command,
    route: "POST /admin/remove-score",
    summary: "Take the match whose id is `target` off the leaderboards",
  },
  removeAccount: {
    ...command,
    route: "POST /admin/delete-account",
    summary: "Delete the account whose name is `target`",
  },
};
