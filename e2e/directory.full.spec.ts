import { join } from "node:path";
import { HostProcess, ROOT } from "../server/testing/host-process.ts";
import { HttpRoom } from "../server/testing/http.ts";
import { expect, test } from "./support/test.ts";

test("a server's lobby lists a room on a player's host, and leads there", async ({ scratch, player }) => {
  const parea = [process.execPath, join(ROOT, "bin/parea.js")];
  const server = await new HostProcess(scratch, { command: [...parea, "serve"] }).start();
  const host = await new HostProcess(scratch, {
    command: [...parea, "host"],
    flags: ["--directory", server.url],
  }).start();
  await HttpRoom.make(host.url, { public: true, start: false, names: ["<b>Ada</b>"] });

  const ben = await player("Ben", "phone");
  await ben.page.goto(server.url);
  const link = ben.page.getByRole("region", { name: "On players' hosts" }).getByRole("link");
  await expect(link).toContainText(`At 127.0.0.1:${host.port} · Led by <b>Ada</b>`);
  expect([...ben.hosts]).toEqual([`127.0.0.1:${server.port}`]);
  await link.tap();
  await ben.join();
  ben.hosts.delete(`127.0.0.1:${server.port}`);
});
