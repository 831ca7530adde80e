// Uploads and archives at their limits and one byte past. Their bytes lie outside the heap, so resident memory is bounded too.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { expect } from "vitest";
import { CappedHost, MB } from "../../testing/capped-host.ts";
import { test, TestStudio } from "../../testing/studio.ts";

const said = ({ status, body }) => [status, body.error?.message];
const sizesIn = ({ folder }) =>
  readdirSync(join(folder, "Sounds")).map((name) => statSync(join(folder, "Sounds", name)).size);

/** Also gives how far its resident memory has risen, at the most, since it started. */
async function start(scratch) {
  const content = scratch.folder();
  const host = await new CappedHost(scratch, content).start();
  const atRest = await host.ask("peakResident");
  return {
    studio: new TestStudio(scratch, host, host.data, content),
    risen: async () => (await host.ask("peakResident")) - atRest,
  };
}

const sounds = (sizes, fill = 0) =>
  zipSync(Object.fromEntries(sizes.map((size, i) => [`Sounds/${i}.wav`, Buffer.alloc(size, fill)])), {
    level: 1,
  });

test("an upload has 20 MB, whether or not it states its length", async ({ scratch }) => {
  const { studio, risen } = await start(scratch);
  const stored = (size) => zipSync({ "Sounds/long.wav": Buffer.alloc(size) }, { level: 0 });
  const wrapping = stored(0).length;
  for (const headers of [{}, { "Transfer-Encoding": "chunked" }]) {
    const upload = (bytes) => studio.call("POST", "archive", stored(bytes - wrapping), headers);
    expect(said(await upload(20 * MB + 1))).toEqual([413, "An upload can have at most 20971520 bytes."]);
    expect(said(await upload(20 * MB))).toEqual([200, undefined]);
  }
  expect(sizesIn(studio)).toEqual([20 * MB - wrapping]);
  expect(await risen()).toBeLessThan(150 * MB);
});

test("an archive unpacks to 200 MB, in files of 20 MB, and several at once take their turns", async ({
  scratch,
}) => {
  const { studio, risen } = await start(scratch);
  const most = Array(10).fill(20 * MB);
  const send = async (zip) => said(await studio.call("POST", "archive?replace=true", zip));
  expect(await send(sounds([20 * MB + 1]))).toEqual([
    413,
    "Sounds/0.wav is over the limit of 20971520 bytes for a file.",
  ]);
  expect(await send(sounds([...most, 1]))).toEqual([
    413,
    "An archive can unpack to at most 209715200 bytes.",
  ]);
  expect(await risen()).toBeLessThan(20 * MB);

  const archives = [1, 2].map((fill) => sounds(most, fill));
  expect(await send(archives[0])).toEqual([200, undefined]);
  expect(sizesIn(studio)).toEqual(most);
  expect(await risen()).toBeLessThan(300 * MB);
  expect(await Promise.all([1, 0, 1, 0].map((i) => send(archives[i])))).toEqual(
    Array(4).fill([200, undefined]),
  );
  // One archive, and the one before it that has not been collected yet.
  expect(await risen()).toBeLessThan(500 * MB);
});
