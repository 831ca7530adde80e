import * as Y from "yjs";

/** Fields that the editors change on a line, of every grammar. */
const FIELDS = ["kind", "x", "y", "ms", "name", "id", "sprite", "text", "shape", "speed", "colour", "value"];
const KEYS = [
  "text",
  "end",
  "at",
  "bytes",
  "name",
  "frames",
  "folder",
  ...FIELDS.map((field) => `.${field}`),
];
const SHARED = [
  () => new Y.Map(),
  () => new Y.Map(Object.entries({ text: "wait:1", end: "\n", at: 5 })),
  () => Y.Array.from([1, "a", null]),
  () => new Y.Text("words"),
  () => new Y.XmlElement("p"),
  () => new Y.Doc({ guid: "within" }),
  () => new Uint8Array(20).fill(1),
  () => ({ count: 7n }),
];

function typesUnder(type) {
  const values = type instanceof Y.Map ? [...type.values()] : type instanceof Y.Array ? type.toArray() : [];
  return [type, ...values.filter((value) => value instanceof Y.AbstractType).flatMap(typesUnder)];
}

/** An edit that no editor would make: a spoilt value, one of another type, or a needed one taken away. */
function vandalise(fuzzer, doc, roots) {
  const { random } = fuzzer;
  const [name, Root] = random.pick(roots);
  // Now and then a map is written to as a list, or a list as a map.
  if (doc.get(name).constructor === Y.AbstractType)
    doc.get(name, random.chance(0.05) ? random.pick([Y.Map, Y.Array]) : Root);
  const type = random.chance(0.3) ? doc.get(name) : random.pick(typesUnder(doc.get(name)));
  const other = (old) => {
    if (random.chance(0.3)) return random.pick(SHARED)();
    if (old instanceof Uint8Array) return Uint8Array.from(fuzzer.bytes(old));
    const value = fuzzer.value(old instanceof Y.AbstractType || old instanceof Y.Doc ? null : old);
    // Yjs freezes what it is given, and tells a value's type by its `constructor`.
    return Object.hasOwn(value ?? {}, "constructor") ? [value] : structuredClone(value ?? null);
  };
  if (type instanceof Y.Map) {
    const key = random.pick(type.size > 0 && random.chance(0.6) ? [...type.keys()] : KEYS);
    if (random.chance(0.2)) type.delete(key);
    else type.set(key, random.chance(0.03) ? 7n : other(type.get(key)));
  } else if (type instanceof Y.Array) {
    const at = random.below(type.length + 1);
    if (at < type.length && random.chance(0.2)) type.delete(at);
    else type.insert(at, [other(type.get(Math.max(0, at - 1)))]);
  } else type.insert(0, type instanceof Y.Text ? "more" : [new Y.XmlText("more")]);
}

/** An update to a document whose roots have been given their types: well-formed nonsense, or that with spoilt bytes. */
export function spoiltUpdate(fuzzer, doc) {
  const { random } = fuzzer;
  const roots = [...doc.share]
    .filter(([, type]) => type.constructor !== Y.AbstractType)
    .map(([name, type]) => [name, type.constructor]);
  const fork = new Y.Doc();
  Y.applyUpdate(fork, Y.encodeStateAsUpdate(doc));
  fork.clientID = random.between(1000, 2 ** 30);
  const updates = [];
  fork.on("update", (update) => updates.push(update));
  for (let edits = random.between(1, 3); edits > 0; edits--) vandalise(fuzzer, fork, roots);
  // Without its first edit, the rest follow one that the host has never seen.
  const update = Y.mergeUpdates(random.chance(0.05) ? updates.slice(1) : updates);
  return random.chance(0.4) ? Uint8Array.from(fuzzer.bytes(update)) : update;
}
