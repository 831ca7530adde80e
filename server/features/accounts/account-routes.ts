import { type Request, Router } from "express";
import { z } from "zod";
import { parse } from "../../../shared/core/parse.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import { readLine } from "../../../shared/core/text.ts";
import type { SignedIn } from "../../../shared/features/accounts/protocol.ts";
import { addressOf } from "../../http/lookup.ts";
import { hashToken, newToken } from "../../rooms/identity.ts";
import type { Services } from "../../rooms/services.ts";
import type { Account } from "./queries/accounts.ts";
import { Passwords, wrongPassword } from "./passwords.ts";
import { sessionOf } from "./sessions.ts";

export const confirmation = z.object({ password: z.string() });
export const credentials = confirmation.extend({ name: z.string() });
export const passwordChange = confirmation.extend({ newPassword: z.string() });

/** Signing up, in and out. A session is a random token whose hash is stored, so there is no secret to configure. */
export function accountRoutes(services: Services): Router {
  const { store, clock, entropy, limits, log } = services;
  const passwords = new Passwords(services);
  const router = Router();

  function credentialsOf(request: Request): z.output<typeof credentials> {
    const { name, password } = parse(credentials, request.body ?? {}, "");
    return { name: readLine(name, "A name", limits.nameCharacters), password };
  }

  async function signIn(account: Account): Promise<SignedIn> {
    const token = newToken(entropy);
    if (!(await store.people.openSession(hashToken(token), account, clock.wall()))) throw wrongPassword();
    return { name: account.name, token };
  }

  router.post("/account/sign-up", async (request, response) => {
    const { name, password } = credentialsOf(request);
    if ((await store.size()) >= limits.storedBytes)
      throw refusal(
        "storage-full",
        `Stored data has reached its limit of ${limits.storedBytes} bytes, so no account can be made.`,
      );
    const id = entropy(12).toString("hex");
    const account = { id, name, password: await passwords.hash(password, addressOf(request)) };
    if (!(await store.people.createAccount(account, clock.wall())))
      throw refusal("name-taken", "An account has that name already. Sign in, or choose another.");
    log.info({ account: id }, "account made");
    response.status(201).json(await signIn(account));
  });

  router.post("/account/sign-in", async (request, response) => {
    const { name, password } = credentialsOf(request);
    response.json(await signIn(await passwords.check(name, password, addressOf(request))));
  });

  router.get("/account", async (request, response) => {
    response.json({ name: (await sessionOf(services, request)).account.name });
  });

  router.post("/account/sign-out", async (request, response) => {
    await store.people.endSession((await sessionOf(services, request)).tokenHash);
    response.json({});
  });

  router.post("/account/password", async (request, response) => {
    const { account, tokenHash } = await sessionOf(services, request);
    const { password, newPassword } = parse(passwordChange, request.body ?? {}, "");
    await passwords.check(account.name, password, addressOf(request));
    await store.people.changePassword(
      account.id,
      await passwords.hash(newPassword, addressOf(request)),
      tokenHash,
    );
    response.json({});
  });

  router.post("/account/delete", async (request, response) => {
    const { account } = await sessionOf(services, request);
    const { password } = parse(confirmation, request.body ?? {}, "");
    await passwords.check(account.name, password, addressOf(request));
    await store.people.deleteAccount(account.id);
    log.info({ account: account.id }, "account deleted");
    response.json({});
  });

  return router;
}
