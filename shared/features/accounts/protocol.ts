// The types of accounts, profiles, leaderboards and quick match. docs/reference/players.md explains them.
import type { z } from "zod";
import type { accountReplies } from "./replies.ts";

export const PASSWORD_CHARACTERS = { least: 8, most: 200 };
/** Where everybody begins, in each game. */
export const FIRST_RATING = 1000;

type Reply<Name extends keyof typeof accountReplies> = z.output<(typeof accountReplies)[Name]>;

export type SignedIn = Reply<"SignedIn">;
/** A room in which an account has a seat. */
export type HeldRoom = Reply<"HeldRoom">;
export type PastMatch = Reply<"PastMatch">;
export type MatchStanding = Reply<"MatchStanding">;
export type Profile = Reply<"Profile">;
export type GameRating = Profile["ratings"][number];
export type LeaderboardName = Reply<"BoardName">;
export type LeaderboardLine = Reply<"BoardLine">;
export type QueueTicket = Reply<"QueueTicket">;
export type QueueReport = Reply<"QueueReport">;
