import { call } from "../server/testing/http.ts";
import { expect, test } from "./support/test.ts";

test("the page has security headers, and its assets are compressed and cached for good", async ({ host }) => {
  const page = await call(host.url, "GET", "m/ANYTHING");
  expect(page.headers).toMatchObject({
    "cache-control": "no-cache",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "content-security-policy": expect.stringContaining("default-src 'self'"),
  });
  const [, script] = /src="\.\/(assets\/.+?\.js)"/.exec(page.text);
  for (const encoding of ["br", "gzip"]) {
    const { headers } = await call(host.url, "GET", script, { headers: { "Accept-Encoding": encoding } });
    expect(headers).toMatchObject({
      "content-encoding": encoding,
      "cache-control": expect.stringContaining("immutable"),
    });
  }
  for (const path of ["content/..%2fpackage.json", "assets/..%2f..%2f..%2fpackage.json", "assets/%ZZ"]) {
    const { status } = await call(host.url, "GET", path);
    expect([400, 403, 404]).toContain(status);
  }
});
