import { expect, test } from "vitest";
import * as Y from "yjs";
import { sameFiles } from "../../../shared/features/studio/codec.ts";
import { CODECS } from "../../../shared/features/studio/codecs.ts";
import { ContentTree } from "../../base/content-tree.ts";
import { CONTENT_FOLDER } from "../../base/package-files.ts";
import { listTree } from "./listing.ts";
import { Workspace } from "./workspace.ts";

test("each shipped thing's document gives its files back byte for byte, without being shown them", async () => {
  const workspace = new Workspace(new ContentTree([CONTENT_FOLDER]));
  const { things } = await listTree(workspace.tree);
  expect(new Set(things.map(({ kind }) => kind)).size).toBe(4);
  for (const thing of things) {
    const [files, doc] = [await workspace.read(thing), new Y.Doc()];
    doc.transact(() => CODECS[thing.kind].read(doc, files));
    expect(sameFiles(CODECS[thing.kind].write(doc, new Map()), files), thing.name).toBe(true);
  }
});
