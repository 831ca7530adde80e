import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect } from "vitest";
import { copyToPostgres } from "../store/to-postgres.ts";
import { MIGRATIONS } from "../store/migrations/list.ts";
import { fails, parea } from "../testing/command.ts";
import { BOARD, flag, TestHost } from "../testing/fixtures.ts";
import { HostProcess } from "../testing/host-process.ts";
import { HttpRoom } from "../testing/http.ts";
import { Movers } from "../testing/movers.ts";
import { test } from "../testing/stores.ts";

const at = (url, room) => Object.assign(new HttpRoom(url, room.code), { tokens: room.tokens });

function folderOfFormat(scratch, format) {
  const folder = scratch.folder();
  copyFileSync(
    join(import.meta.dirname, `../store/fixtures/format-${format}.sqlite`),
    join(folder, "parea.sqlite"),
  );
  return folder;
}

test("a backup taken in mid-play is restored, and its matches go on", async ({ scratch }) => {
  const host = await new HostProcess(scratch).start();
  const matches = await Promise.all([1, 2, 3].map(() => Movers.start(scratch, host.url, { pauseMs: 20 })));
  const before = matches.map(({ moves }) => [...moves]);
  const file = join(scratch.folder(), "Παρέα's backup.sqlite");
  expect(await parea(["backup", file, "--data", host.data])).toMatchObject({ status: 0, stderr: "" });
  for (const match of matches) await match.finishAndCheck();
  if (process.platform !== "win32") expect(statSync(file).mode & 0o777).toBe(0o600);

  const restored = new TestHost(scratch);
  copyFileSync(file, join(restored.data, "parea.sqlite"));
  await restored.start();
  for (const [i, match] of matches.entries()) {
    const room = at(restored.url, match.room);
    const { seq, phase } = await room.report(0);
    const held = match.moves.filter((move) => move.seq <= seq);
    expect(phase).toBe("playing");
    expect(held).toEqual(expect.arrayContaining(before[i]));
    const resumed = new Movers(room, 20);
    resumed.moves.push(...held);
    await resumed.finishAndCheck();
  }
});

test("a backup replaces no file, and leaves none when it fails", async ({ scratch }) => {
  const [data, damaged, out] = [folderOfFormat(scratch, 1), scratch.folder(), scratch.folder()];
  const own = join(data, "parea.sqlite");
  const bytes = readFileSync(own);
  writeFileSync(join(damaged, "parea.sqlite"), "Dear diary, ".repeat(100));
  const backup = (file, folder) => parea(["backup", file], { PAREA_DATA: folder });
  expect(await backup(own, data)).toMatchObject(fails(1, "exists already"));
  expect(await backup(join(out, "no/copy"), data)).toMatchObject(fails(1, "no such file or folder"));
  expect(await backup(join(out, "copy"), out)).toMatchObject(fails(1, "no Parea database in"));
  expect(await backup(join(out, "copy"), damaged)).toMatchObject(fails(1, "file is not a database"));
  expect([readdirSync(out), readFileSync(own).equals(bytes)]).toEqual([[], true]);
});

test("with PAREA_DATABASE set, only --data gets a backup of the SQLite file", async ({ scratch }) => {
  const [data, out] = [folderOfFormat(scratch, 1), scratch.folder()];
  const env = { PAREA_DATABASE: "postgres://127.0.0.1/unused", PAREA_DATA: data };
  expect(await parea(["backup", join(out, "stale")], env)).toMatchObject(fails(1, "pg_dump"));
  const named = await parea(["backup", join(out, "named"), "--data", data], env);
  expect([named.status, readdirSync(out)]).toEqual([0, ["named"]]);
  expect(named.stdout).not.toContain("workspace");
});

test("a backup says that it leaves out the Studio's workspace", async ({ scratch }) => {
  const data = folderOfFormat(scratch, 1);
  mkdirSync(join(data, "workspace"));
  const { stdout } = await parea(["backup", join(scratch.folder(), "copy"), "--data", data]);
  expect(stdout).toContain(`not in the backup. Copy ${join(data, "workspace")} as well.`);
});

/** SQLite gives bytes as a Uint8Array, and PostgreSQL as a Buffer. */
const withBuffers = (row) =>
  Object.fromEntries(
    Object.entries(row).map(([name, cell]) => [name, cell instanceof Uint8Array ? Buffer.from(cell) : cell]),
  );

test.for(MIGRATIONS.map((_, i) => i + 1))(
  "every row of a database of format %i is carried into PostgreSQL",
  async (format, { scratch, postgres, database }) => {
    const [folder, url, server] = [folderOfFormat(scratch, format), await database(), await postgres()];
    await copyToPostgres(folder, url, () => {});
    const sqlite = new DatabaseSync(join(folder, "parea.sqlite"));
    scratch.defer(() => sqlite.close());
    const tables = await server.query(
      "select tablename from pg_tables where schemaname = current_schema()",
      url,
    );
    expect(tables.length).toBeGreaterThan(10);
    for (const { tablename } of tables) {
      const rows = sqlite.prepare(`select * from ${tablename}`).all().map(withBuffers);
      expect(new Set(await server.query(`select * from ${tablename}`, url)), tablename).toEqual(
        new Set(rows),
      );
    }
  },
);

test("moves in the journal's tail are copied too", async ({ scratch, postgres, database }) => {
  const url = await database();
  await copyToPostgres(folderOfFormat(scratch, 6), url, () => {});
  const counts = "select count(*)::integer as entries from journal group by match_id";
  expect(await (await postgres()).query(counts, url)).toEqual(Array(4).fill({ entries: 4 }));
});

test("a match goes on in PostgreSQL after to-postgres, which waits for its server to stop and runs once", async ({
  scratch,
  host,
  database,
}) => {
  const url = await database();
  const room = await host.room({ config: { board: BOARD } });
  const { seq } = (await room.act(0, flag(0, 0), "a")).body;
  const carry = () => parea(["to-postgres", "--data", host.data, "--database", url]);
  expect(await carry()).toMatchObject(fails(1, "in use by another Parea"));
  await host.stop();
  expect(await carry()).toMatchObject({ status: 0, stdout: expect.stringContaining("rooms: 1 row\n") });
  expect(await carry()).toMatchObject(fails(1, "Nothing was copied: .* has data already"));

  const next = await new HostProcess(scratch, { flags: ["--database", url] }).start();
  expect((await at(next.url, room).act(0, flag(0, 0), "a")).body).toEqual({ seq });
  await at(next.url, room).act(0, flag(2, 0), "c");
  expect((await at(next.url, room).report(0)).view.rows[0]).toBe("F.F...");
  expect(existsSync(join(next.data, "parea.sqlite"))).toBe(false);
});

test("a carry that fails half-way leaves PostgreSQL empty", async ({ scratch, postgres, database }) => {
  const [folder, url] = [folderOfFormat(scratch, 1), await database()];
  const failing = copyToPostgres(folder, url, (table) => {
    if (table === "rooms") throw new Error("the cable was pulled");
  });
  await expect(failing).rejects.toThrow("Nothing was copied: the cable was pulled.");
  expect(await (await postgres()).query("select * from journal", url)).toEqual([]);
});
