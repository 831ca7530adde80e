import { z } from "zod";
import { confirmation, credentials, passwordChange } from "../features/accounts/account-routes.ts";
import { queueWish } from "../features/accounts/quick-match.ts";
import { profileWish } from "../features/accounts/result-routes.ts";
import { claims, entry } from "../features/accounts/seat-routes.ts";
import type { Operations } from "../http/route.ts";
import { replies } from "../http/replies.ts";

export const accountOperations: Operations = {
  signUp: {
    route: "POST /api/account/sign-up",
    summary: "Make an account",
    body: credentials,
    status: 201,
    reply: replies.SignedIn,
    conflict: "An account has that name already.",
  },
  signIn: {
    route: "POST /api/account/sign-in",
    summary: "Sign in",
    body: credentials,
    reply: replies.SignedIn,
  },
  readAccount: {
    route: "GET /api/account",
    summary: "See who is signed in",
    token: "account",
    reply: replies.Account,
  },
  signOut: {
    route: "POST /api/account/sign-out",
    summary: "End this session",
    token: "account",
    reply: replies.Empty,
  },
  changePassword: {
    route: "POST /api/account/password",
    summary: "Change the password",
    token: "account",
    body: passwordChange,
    reply: replies.Empty,
  },
  deleteAccount: {
    route: "POST /api/account/delete",
    summary: "Delete the account",
    token: "account",
    body: confirmation,
    reply: replies.Empty,
  },
  claimSeats: {
    route: "POST /api/account/seats",
    summary: "Join seats to the account, and list its latest rooms",
    token: "account",
    body: claims,
    reply: z.array(replies.HeldRoom),
  },
  enterAsAccount: {
    route: "POST /api/matches/:code/account-seat",
    summary: "Get the token of the account's seat in a room",
    description:
      "A `token` that works joins the account and comes back; otherwise the account's seat gets a new one. Both fields are `null` when it has no seat.",
    token: "account",
    guest: "optional",
    body: entry,
    reply: replies.AccountSeat,
  },
};

export const resultOperations: Operations = {
  readProfile: {
    route: "POST /api/profile",
    summary: "List the past matches of an account and of seat tokens",
    token: "account",
    isOpen: true,
    body: profileWish,
    reply: replies.Profile,
  },
  listLeaderboards: {
    route: "GET /api/leaderboards",
    summary: "List the leaderboards",
    reply: z.array(replies.LeaderboardName),
  },
  readLeaderboard: {
    route: "GET /api/leaderboards/:game/:board",
    summary: "Read a leaderboard's best lines",
    reply: z.array(replies.LeaderboardLine),
  },
};

export const quickMatchOperations: Operations = {
  joinQueue: {
    route: "POST /api/queue",
    summary: "Look for a quick match",
    guest: "optional",
    body: queueWish,
    status: 201,
    reply: replies.QueueTicket,
  },
  readQueue: {
    route: "GET /api/queue",
    summary: "See how the search stands",
    description: "Ask every second until `code` is set. Then add a nonce, to say that you are in.",
    token: "ticket",
    reply: replies.QueueReport,
  },
  leaveQueue: {
    route: "POST /api/queue/leave",
    summary: "Stop looking",
    token: "ticket",
    reply: replies.Empty,
  },
};
