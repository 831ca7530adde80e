import { PASSWORD } from "../../server/testing/accounts.ts";

export async function submit(who, action, fields) {
  const dialog = who.page.getByRole("dialog");
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label).fill(value);
  await who.use(dialog.getByRole("button", { name: action }));
}

export async function signUp(who, name) {
  await who.press("Sign in");
  await who.press("I am new here");
  await submit(who, "Make an account", { "Account name": name, Password: PASSWORD });
  await who.sees(`Signed in as ${name}.`);
}
