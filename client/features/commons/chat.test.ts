import { expect, test, vi } from "vitest";
import { Chat, setMuted } from "./chat.ts";

vi.mock("../../ui/saved.ts", async () => {
  const { signal } = await import("@preact/signals");
  return {
    saved(_name, first) {
      const kept = signal(first);
      return Object.assign(kept, { set: (value) => (kept.value = value) });
    },
  };
});

const connected = () => new Chat({ send() {}, visit: { peek: () => ({ id: "me" }) } });
const said = (walker, person, text) => ({ type: "said", body: { walker, person, name: person, text } });

test("a line is taken once it is heard back, and not if the scene refuses it", async () => {
  const chat = connected();
  const first = chat.say("one");
  chat.hear(said("me", "ada", "one"));
  await first;
  const second = chat.say("two");
  chat.hear(said("other", "ben", "two"));
  chat.hear({ type: "refused", body: { message: "Too fast." } });
  await expect(second).rejects.toThrow("Too fast.");
});

test("a muted person is not heard, under any connection, until they are unmuted", () => {
  const chat = connected();
  chat.hear(said("first visit", "ben", "before"));
  setMuted("ben", true);
  chat.hear(said("second visit", "ben", "after"));
  chat.hear(said("other", "cy", "hello"));
  expect(chat.lines.value.map(({ text }) => text)).toEqual(["hello"]);
  setMuted("ben", false);
  expect(chat.lines.value).toHaveLength(3);
});
