import { forgetGuest } from "./guest.ts";
import { saved } from "./saved.ts";
import { site } from "./site.ts";

/** Under a program's own sign-in, the browser keeps nothing of somebody who is no longer the one signed in. */
export function followSignIn(): void {
  if (site.user === undefined) return;
  const last = saved("user", "");
  const key = site.user?.key ?? "";
  if (last.value !== "" && last.value !== key) forgetGuest();
  last.set(key);
}
