import { describe, expect, test } from "vitest";
import {
  boundLines,
  imported,
  layer,
  objects,
  properties,
  row,
  SHEET,
  sheetWith,
  START,
  tmx,
} from "../../../server/testing/tiled-maps.ts";

const BOX = 'x="8" y="0" width="16" height="8"';

describe("walls", () => {
  test.for([
    ['type="trigger" name="reading corner"', "", "CBMR:trigger#"],
    ['class="SafeZone"', "", "CBMR:SafeZone#"],
    ['class="rest"', "", "CBMR:rest#"],
    ['class="trigger"', 'name="Collisions"', "CBMR:trigger#"],
    ['class="no_collision"', "", "CBMR:no_collision#"],
    ['name="camera area"', "", "CBMR:camera area#"],
    ['name="hall"', 'name="Zones"', "CBMR:hall#"],
    ['class="Wall"', 'name="Zones"', "CBCR:Wall#"],
    ['class="collision zone"', "", "CBCR:collision zone#"],
    ['class="tree"', "", "CBCR:tree#"],
    ['class="statue"', 'name="Collision"', "CBCR:statue#"],
    ['class="statue"', 'name="Inner walls"', "CBCR:statue#"],
    ['name="castle area"', 'name="Collision"', "CBCR:castle area#"],
    ['name="statue"', 'name="Objects"', "CBCR:statue#"],
  ])("a shape with %s in a layer with %j is %s", async ([own, itsLayer, line]) => {
    const map = tmx(objects(`<object ${own} ${BOX}/>`, itsLayer));
    expect(boundLines(await imported(map))).toEqual([`${line}8/0/16/8`]);
  });

  test("a property overrules a class, and a path is one mark", async () => {
    const shapes = `<object class="trigger" ${BOX}>${properties({ solid: true })}</object>
      <object class="path" x="1" y="1"><polyline points="0,0 30,30"/></object>`;
    expect(boundLines(await imported(tmx(objects(shapes))))).toEqual([
      "CBCR:trigger#8/0/16/8",
      "CBMR:path#0/0/32/32",
    ]);
  });

  test("an exit that names no scene leads nowhere, and says so", async () => {
    const result = await imported(tmx(START + objects(`<object class="exit" ${BOX}/>`)));
    expect(boundLines(result)).toEqual(["CBMR:exit#8/0/16/8"]);
    expect(result.warnings).toEqual([expect.stringContaining("The scene of this exit is missing")]);
  });

  test("a tile object has its tile's class and properties, unless it has its own", async () => {
    const set =
      sheetWith(`<tile id="0" type="exit">${properties({ scene: "Cave" })}</tile><tile id="1" class="wall"/>
      <tile id="2" type="coin">${objects('<object width="4" height="4"/>')}</tile><tile id="3" type="start"/>`);
    const placed = `<object gid="1" y="8"/><object gid="1" y="16">${properties({ scene: "Shore" })}</object>
      <object gid="2" y="24"/><object gid="2" class="zone" y="32"/><object gid="3" y="40"/><object gid="4" x="40" y="40"/>`;
    const result = await imported(tmx(set + objects(placed)));
    expect(boundLines(result)).toEqual(["CBER:Cave#0/0/8/8", "CBER:Shore#0/8/8/8", "CBCR:wall#0/16/8/8"]);
    expect(feetOf(result)).toEqual([44, 36]);
  });

  test("the notes say what is solid and what is not", async () => {
    const shapes = `<object name="crate" ${BOX}/><object ${BOX}/><object name="porch" class="trigger" ${BOX}/>`;
    const map = tmx(SHEET + row("1,1,0,1", 'name="Collision"') + objects(shapes, 'name="Things"'));
    expect((await imported(map)).notes).toEqual([
      'Solid in the layer "Collision": 3 tiles.',
      'Solid in the layer "Things": 2 objects, called crate.',
      'Not solid in the layer "Things": 1 object, called porch (trigger).',
    ]);
    expect((await imported(tmx(SHEET + row("1,1,0,1")))).notes).toEqual(["Nothing is solid."]);
  });
});

const feetOf = ({ scene: { player } }) => [player.x + 8, player.y + 21];
const point = (attributes, inside = "") => `<object ${attributes} x="20" y="28">${inside}<point/></object>`;
/** Column 2, row 3. */
const cell = (attributes, inside = "") =>
  `<layer width="8" height="6" ${attributes}>${inside}<data encoding="csv">${Array(48).fill(0).with(26, 2).join()}</data></layer>`;

describe("the start", () => {
  test.for([
    ["a class", objects(point('type="PlayerStart"'))],
    ["a name", objects(point('name="Spawn Point"'))],
    ["a name under a vague class", objects(point('name="player-start" type="Location"'))],
    ["a hero", objects(point('class="hero"'))],
    ["a property", objects(point('name="here"', properties({ start: true })))],
    ["an object layer's name", objects(point(""), 'name="Spawn"')],
    ["a tile layer's name", cell('name="start"')],
    ["a hidden tile layer's property", cell('visible="0"', properties({ startLayer: true }))],
    [
      "the surer of two marks",
      objects(`<object class="spawn" name="bat" x="1" y="1"/>${point('class="spawn" name="player"')}`),
    ],
  ])("is marked by %s", async ([, inside]) => {
    const result = await imported(tmx(SHEET + inside));
    expect([feetOf(result), result.warnings]).toEqual([[20, 28], []]);
  });

  test("is marked by a tile's class", async () => {
    expect(feetOf(await imported(tmx(sheetWith('<tile id="1" type="start"/>') + cell(""))))).toEqual([
      20, 28,
    ]);
  });

  test.for(['name="spawn" class="enemy"', 'name="enemy spawn"', 'name="start of the race"'])(
    "is not %s",
    async (attributes) => {
      const { warnings } = await imported(tmx(objects(point(attributes))));
      expect(warnings[0]).toContain("No start was found");
    },
  );
});

const named = (name) => layer([1], `name="${name}"`);

test.for([
  ["a name", named("Floor") + named("Above Player") + START, [0, 2]],
  ["a name, with what lies over it", named("Floor") + named("Roofs") + named("Chimneys"), [0, 2, 2]],
  ["a group's name", `${named("Floor")}<group name="Foreground">${named("Leaves")}</group>`, [0, 2]],
  ["a property", named("Floor") + layer([1]).replace("<data", `${properties({ above: true })}<data`), [0, 2]],
  ["floorLayer", named("Floor") + objects("", 'name="floorLayer"') + named("Lamps"), [0, 2]],
  [
    "the start's layer, unless a name says otherwise",
    named("Floor") + START + named("Below Player") + named("Lamps"),
    [0, 0, 2],
  ],
  ["neither a start under all the ground", START + named("Floor") + named("Overworld"), [0, 0]],
  ["nor a start among tiles", named("Sea") + cell('name="start"') + named("Floor"), [0, 0, 0]],
])("what covers the player goes by %s", async ([, inside, levels]) => {
  const { scene } = await imported(tmx(SHEET + inside));
  expect(scene.tileLayers.map((each) => each.layer)).toEqual(levels);
});
