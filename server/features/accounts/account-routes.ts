import type { Request } from "express";
import { z } from "zod";
import { refusal } from "../../../shared/core/refusal.ts";
import { readLine } from "../../../shared/core/text.ts";
import type { SignedIn } from "../../../shared/features/accounts/protocol.ts";
import { replies } from "../../../shared/core/replies.ts";
import type { Rooms } from "../../cluster/rooms.ts";
import { addressOf, anyone, route, type Route } from "../../http/route.ts";
import { hashToken, newToken } from "../../rooms/identity.ts";
import { Passwords, wrongPassword } from "./passwords.ts";
import type { Account } from "./queries/accounts.ts";
import type { AccountServices } from "./queries/queries.ts";
import { accountReplies } from "../../../shared/features/accounts/replies.ts";
import { signedIn } from "./sessions.ts";

const tag = "Accounts";
const confirmation = z.object({ password: z.string() });
const credentials = confirmation.extend({ name: z.string() });

/** Signing up, in and out. A session is a random token whose hash is stored, so there is no secret to configure. */
export function accountRoutes(services: AccountServices, rooms: Rooms): Route[] {
  const { queries, clock, entropy, limits, log } = services;
  const passwords = new Passwords(services);
  const session = signedIn(services);
  const nameOf = (typed: string): string => readLine(typed, "A name", limits.nameCharacters);

  async function signIn(account: Account): Promise<SignedIn> {
    const token = newToken(entropy);
    if (!(await queries.openSession(hashToken(token), account, clock.wall()))) throw wrongPassword();
    return { name: account.name, token };
  }

  async function setPassword({ id }: Account, hash: string, keptSession: string): Promise<void> {
    const changed = await queries.changePassword(id, hash, keptSession);
    await rooms.unload(changed, refusal("unavailable", "The room is being loaded again."));
  }

  async function signUp(name: string, password: string, request: Request): Promise<SignedIn> {
    await rooms.requireSpace("account");
    const id = entropy(12).toString("hex");
    const account = { id, name, password: await passwords.hash(password, addressOf(request)) };
    // Whoever has given up waiting will try again, and must not find the name taken by themselves.
    if (request.socket.destroyed) throw refusal("unavailable", "The request was given up.");
    if (!(await queries.createAccount(account, clock.wall())))
      throw refusal("name-taken", "An account has that name already. Sign in, or choose another.");
    log.info({ account: id }, "account made");
    return signIn(account);
  }

  return [
    route({
      at: "POST /api/account/sign-up",
      docs: { id: "signUp", tag, summary: "Make an account", conflict: "An account has that name already." },
      caller: anyone,
      body: credentials,
      status: 201,
      reply: accountReplies.SignedIn,
      handle: ({ body, request }) => signUp(nameOf(body.name), body.password, request),
    }),
    route({
      at: "POST /api/account/sign-in",
      docs: { id: "signIn", tag, summary: "Sign in" },
      caller: anyone,
      body: credentials,
      reply: accountReplies.SignedIn,
      handle: async ({ body, request }) =>
        signIn(await passwords.check(nameOf(body.name), body.password, addressOf(request))),
    }),
    route({
      at: "GET /api/account",
      docs: { id: "readAccount", tag, summary: "See who is signed in" },
      caller: session,
      reply: accountReplies.Account,
      handle: ({ who }) => ({ name: who.account.name }),
    }),
    route({
      at: "POST /api/account/sign-out",
      docs: { id: "signOut", tag, summary: "End this session" },
      caller: session,
      reply: replies.Empty,
      handle: ({ who }) => queries.endSession(who.tokenHash),
    }),
    route({
      at: "POST /api/account/password",
      docs: { id: "changePassword", tag, summary: "Change the password" },
      caller: session,
      body: confirmation.extend({ newPassword: z.string() }),
      reply: replies.Empty,
      async handle({ who: { account, tokenHash }, body, request }) {
        await passwords.check(account.name, body.password, addressOf(request));
        const hash = await passwords.hash(body.newPassword, addressOf(request));
        await setPassword(account, hash, tokenHash);
      },
    }),
    route({
      at: "POST /api/account/reset",
      docs: {
        id: "resetPassword",
        tag,
        summary: "Set a new password with the key of an operator's link, and sign in",
      },
      caller: anyone,
      body: z.object({ key: z.string(), newPassword: z.string() }),
      reply: accountReplies.SignedIn,
      async handle({ body, request }) {
        // First, so that a password which is too short does not use the link up.
        const password = await passwords.hash(body.newPassword, addressOf(request));
        const account = await queries.useResetLink(hashToken(body.key), clock.wall());
        if (!account) throw refusal("bad-link", "That link has been used or has lapsed. Ask for another.");
        await setPassword(account, password, "");
        await passwords.forgetGuesses(account.name, addressOf(request));
        return signIn({ ...account, password });
      },
    }),
    route({
      at: "POST /api/account/delete",
      docs: { id: "deleteAccount", tag, summary: "Delete the account" },
      caller: session,
      body: confirmation,
      reply: replies.Empty,
      async handle({ who: { account }, body, request }) {
        await passwords.check(account.name, body.password, addressOf(request));
        await queries.deleteAccount(account.id);
        log.info({ account: account.id }, "account deleted");
      },
    }),
  ];
}
