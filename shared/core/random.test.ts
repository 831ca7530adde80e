import { createCipheriv, createHash } from "node:crypto";
import { expect, test } from "vitest";
import { Random, streams } from "./random.ts";
import { commitmentTo, matchSeed, publicRandom } from "./seed.ts";

const seed = new Uint8Array(32).fill(7);
const draw = (random, count = 8) => Array.from({ length: count }, () => random.word());
const sha = (...parts) => createHash("sha256").update(Buffer.concat(parts)).digest();

test("a stream is OpenSSL's ChaCha20 key stream for SHA-256(seed, label)", () => {
  const bytes = createCipheriv("chacha20", sha(seed, Buffer.from("Ζωή")), Buffer.alloc(16)).update(
    Buffer.alloc(1200),
  );
  const expected = Array.from({ length: 300 }, (_, i) => bytes.readUInt32LE(i * 4));
  expect(draw(new Random(seed, "Ζωή"), 300)).toEqual(expected);
});

test("whole numbers have no modulo bias", () => {
  // Plain modulo would put half of these draws in the lowest third.
  const random = new Random(seed, "bias");
  const low = Array.from({ length: 6000 }, () => random.below(3 * 2 ** 30)).filter((n) => n < 2 ** 30);
  expect(low.length / 6000).toBeCloseTo(1 / 3, 1);
});

test("an empty range is an error, not a hang", () => {
  expect(() => new Random(seed, "").pick([])).toThrow(/below 0/);
});

test("a labelled stream is the same in every entry, and the entry's own stream is not", () => {
  expect(draw(streams(seed, 1)("board"))).toEqual(draw(streams(seed, 9)("board")));
  expect(draw(streams(seed, 1)())).not.toEqual(draw(streams(seed, 9)()));
});

test("asking twice within an entry goes on in the same stream", () => {
  const random = streams(seed, 1);
  expect([random().word(), random().word()]).toEqual(draw(streams(seed, 1)(), 2));
});

test("the commitment and the match seed are the documented hashes", () => {
  const [secret, nonce] = [Buffer.alloc(32, 1), Buffer.alloc(16, 2)];
  expect(commitmentTo(secret.toString("hex"))).toBe(sha(secret).toString("hex"));
  expect(Buffer.from(matchSeed({}, secret.toString("hex"), [nonce.toString("hex")]))).toEqual(
    sha(secret, nonce),
  );
});

test("a given seed replaces secret and nonces, as text or as a number", () => {
  expect(matchSeed({ seed: 42 }, "00".repeat(32), [])).toEqual(
    matchSeed({ seed: "42" }, "11".repeat(32), ["ab"]),
  );
});

test("public randomness depends on the commitment, the entry and the label", () => {
  const sparks = (commitment, seq, label) => draw(publicRandom(commitment.repeat(32), seq, label)).join();
  const all = [
    sparks("aa", 1, "x"),
    sparks("aa", 1, "x"),
    sparks("ab", 1, "x"),
    sparks("aa", 2, "x"),
    sparks("aa", 1, "y"),
  ];
  expect(all[0]).toBe(all[1]);
  expect(new Set(all).size).toBe(4);
});
