// What each kind of line does, in the real engine. The scene is "Everything", in the tests' content tree.
import { PALETTE } from "../shared/scenes/palette.ts";
import { EnginePage } from "./support/engine.ts";
import { expect, test } from "./support/test.ts";

const [RED, GREEN, BLUE, GROUND, MAGENTA] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [200, 200, 200],
  [255, 0, 255],
];
/** The shade starts at 100, reaches 250 and falls to 0, at ten steps a second. */
const [MIDNIGHT, NOON] = [15_000, 40_000];
const frame = (number) => [20 * number, 0, 100];
const near = (colour, by = 3) =>
  colour.map((part) => ({
    asymmetricMatch: (seen) => Math.abs(seen - part) <= by,
    toString: () => `${part}`,
  }));
const rgbOf = (name) => [...Buffer.from(PALETTE[name].slice(1), "hex")];

test("sprites, layers, tiles, animations, roles and particles are where their lines say", async ({
  page,
  sharedHost: host,
}) => {
  const engine = await EnginePage.open(page, host.url);
  await engine.show("Everything");
  await engine.at(NOON);
  const { rgb, width, height } = await engine.picture();
  expect([width, height, rgb(0, 0), rgb(319, 239)]).toEqual([320, 240, GROUND, GROUND]);

  expect([rgb(11, 11), rgb(13, 13), rgb(15, 15)], "layers 0, 1 and 2").toEqual([RED, GREEN, BLUE]);
  expect(rgb(34, 14), "layer 3 is the top").toEqual(RED);
  expect([rgb(50, 25), rgb(65, 25), rgb(66, 25)], "a sized and mirrored sprite").toEqual([
    GREEN,
    RED,
    GROUND,
  ]);
  expect(rgb(84, 15), "the lower sprite of a sorted layer is in front").toEqual(RED);
  expect(
    [151, 156, 159, 164, 170, 175, 189].map((x) => rgb(x, 12)),
    "tiles",
  ).toEqual([RED, GREEN, GREEN, RED, GROUND, BLUE, BLUE]);
  expect([rgb(197, 11), rgb(191, 16)], "a tile flipped across its diagonal").toEqual([RED, GREEN]);
  expect(rgb(152, 32), "a layer's opacity").toEqual(near([160, 160, 211]));
  expect([rgb(250, 20), rgb(250, 38), rgb(250, 41), rgb(280, 38)], "particles").toEqual([
    MAGENTA,
    MAGENTA,
    GROUND,
    MAGENTA,
  ]);
  expect(rgb(24, 204), "the player's sprite is not scenery").toEqual(GROUND);
  expect([rgb(102, 12), rgb(122, 12)], "Idle, and a chosen animation").toEqual([frame(0), frame(10)]);

  // The role's first pass takes three seconds, and so does each later one. At noon it has just arrived and begun to wave.
  await engine.at(NOON + 130);
  const next = await engine.picture();
  expect([next.rgb(102, 12), next.rgb(122, 12)]).toEqual([near(frame(1)), near(frame(11))]);
  expect([next.rgb(129, 44), next.rgb(130, 44)]).toEqual([near(GROUND), near(frame(11))]);
  await engine.at(NOON + 50_000 + 500);
  const later = await engine.picture();
  expect([later.rgb(69, 44)[1] > 150, later.rgb(70, 44)[1] < 9, later.rgb(78, 44)[1] > 150]).toEqual([
    true,
    true,
    true,
  ]);
});

test("lights clear the shade with their colour, and bounds and sprites cast shadows", async ({
  page,
  sharedHost: host,
}) => {
  const engine = await EnginePage.open(page, host.url);
  await engine.show("Everything");
  /** The ground under shade of this opacity, with the global light's fifth of green. */
  const shaded = (opacity) => {
    const a = opacity / 255;
    return [200 * (1 - a), 200 * (1 - a + a / 5), 200 * (1 - a) + 40 * a * 0.8];
  };
  expect((await engine.picture()).rgb(200, 170), "the darkness at the start").toEqual(near(shaded(100)));

  await engine.at(MIDNIGHT);
  const { rgb } = await engine.picture();
  const DARK = near(shaded(250));
  const isLit = (x, y) => rgb(x, y)[0] > 60;
  expect(rgb(200, 170), "the greatest darkness").toEqual(DARK);
  expect(rgb(60, 120), "a red light").toEqual(near([200, 43, 4]));
  expect([rgb(60, 105)[0] > rgb(60, 85)[0], rgb(60, 69)], "it fades to nothing at its range").toEqual([
    true,
    DARK,
  ]);
  expect([isLit(72, 120), rgb(80, 120)], "a wall is lit, and casts a shadow").toEqual([true, DARK]);
  expect(isLit(60, 140), "water casts none").toBe(true);
  expect(rgb(38, 123), "a sprite that asks for one does").toEqual(DARK);
  expect([isLit(140, 140), rgb(140, 100), rgb(158, 122)], "a directional light points down").toEqual([
    true,
    DARK,
    DARK,
  ]);
  expect([isLit(200, 100), rgb(195, 110), rgb(170, 100)], "or as its cone says").toEqual([true, DARK, DARK]);
  expect(rgb(250, 30)[0], "particles lie under the shade").toBeLessThan(9);
  expect(rgb(300, 59)[0], "unless they glow").toBeGreaterThan(200);

  const torch = [];
  for (const ms of [-330, -220, -110, 110, 220, 330]) {
    await engine.at(MIDNIGHT + ms);
    torch.push((await engine.picture()).rgb(270, 120)[0]);
  }
  expect(Math.max(...torch) - Math.min(...torch), "a light that flickers").toBeGreaterThan(30);

  await engine.run(
    ({ scene, following }) =>
      void scene.join(
        scene.content.scene.player,
        following(() => ({ x: 200, y: 160 })),
      ),
  );
  expect((await engine.picture()).rgb(204, 170)[2], "each player carries the player's light").toBeGreaterThan(
    150,
  );
});

test("carried lights and lamps cast shadows, and an eye leaves what it cannot see in the shade", async ({
  page,
  sharedHost: host,
}) => {
  // A tall wall at x = 100 with a picture that stands on it and one behind it, and a thin one at y = 150.
  host.content.write(
    "Scenes/Night/config.txt",
    `W:320\nH:240\ndefaultlight:f\nshadeopacity:255\nshadecolor:0,0,40\ndepthsort:1\nSP:red/0/0/320/240/0
    CBCR:100/40/8/40\nSP:red/100/20/8/28/1\nSP:red/120/50/8/16/1\nCBCR:water#60/76/20/4\nNS:water\nCBCR:180/150/60/4
    LP:sun/255/255/255/150/60/30\nAS:hero/0/0/1\nPL:hero\nSB:hero#0/6/8/2\nSH:hero\nLP:glow/255/255/255/4/1/80\nLA:glow:hero`,
  );
  await expect.poll(async () => (await page.request.get(`${host.url}api/scenes/Night`)).status()).toBe(200);
  const engine = await EnginePage.open(page, host.url);
  await engine.show("Night");
  const SHADE = near([0, 0, 40]);
  const look = async (change, argument) => {
    await engine.run(change, argument);
    const { rgb } = await engine.picture();
    return { rgb, isLit: (x, y) => rgb(x, y)[0] > 40 };
  };

  let { rgb, isLit } = await look((all) => {
    all.place = { x: 76, y: 56 };
    all.hero = all.scene.join(
      all.scene.content.scene.player,
      all.following(() => all.place),
    );
  });
  expect([isLit(104, 60), rgb(114, 60)], "a wall is lit, and casts a shadow").toEqual([true, SHADE]);
  expect([isLit(76, 90), isLit(80, 70)], "water and the carrier cast none").toEqual([true, true]);
  ({ rgb, isLit } = await look((all) => void (all.place = { x: 200, y: 150 })));
  expect([isLit(204, 170), rgb(204, 140)], "a light held over a wall stays before it").toEqual([true, SHADE]);

  const lamp = { x: 80, y: 60, range: 80, colour: [255, 255, 255] };
  const firefly = { ...lamp, x: 97, range: 24, castsShadows: false };
  const light = (lamps, eye = null) =>
    look(({ scene, hero }, change) => void (scene.dismiss(hero), Object.assign(scene, change)), {
      lamps,
      eye,
    });
  ({ rgb, isLit } = await light([lamp, { ...firefly, x: 210, y: 146 }, { ...lamp, range: 0 }]));
  expect([isLit(80, 100), rgb(114, 60), isLit(210, 157)], "lamps").toEqual([true, SHADE, true]);
  ({ rgb, isLit } = await look(({ scene }) => void Object.assign(scene.lamps[0], { x: 120, range: 40 })));
  expect([isLit(114, 60), rgb(96, 60), rgb(120, 102)], "a lamp that has changed").toEqual([
    true,
    SHADE,
    SHADE,
  ]);

  const flood = { ...firefly, range: 900 };
  ({ rgb, isLit } = await light([flood], { x: 80, y: 60, range: 100 }));
  expect([isLit(104, 60), isLit(76, 90)], "the eye sees a wall, and over water").toEqual([true, true]);
  expect([rgb(114, 60), rgb(150, 60)], "but no lamp's or fixed light behind it").toEqual([SHADE, SHADE]);
  expect(rgb(124, 58), "nor a picture there").toEqual(SHADE);
  expect([isLit(106, 36), rgb(110, 36)], "one that stands on the wall stays lit").toEqual([true, SHADE]);
  const fading = [135, 150, 162].map((y) => rgb(80, y)[0]);
  expect(fading, "sight fades out at its range").toEqual([...near([245, 120], 15), 0]);
  expect((await light([flood])).isLit(114, 60), "without an eye all is lit again").toBe(true);
});

test("sounds play at their volumes: background, sources, zones and roles", async ({
  page,
  sharedHost: host,
}) => {
  const engine = await EnginePage.open(page, host.url);
  await engine.show("Everything");
  await page.mouse.click(1, 1);
  await engine.run((all) => {
    const { scene, following } = all;
    all.place = { x: 0, y: 0 };
    all.played = [];
    all.events = [];
    scene.listener = scene.join(
      scene.content.scene.player,
      following(() => all.place),
    );
    scene.on("bound", ({ type, who, bound }) =>
      all.events.push(`${who.sprite.id} ${type}s ${bound.id ?? bound.kind}`),
    );
    const play = scene.sound.play.bind(scene.sound);
    scene.sound.play = (key, config) =>
      all.played.push([/(\w+)\.wav/.exec(key)[1], Math.round(config.volume * 100)]) && play(key, config);
  });
  /** The gain of each loop that the browser is playing. */
  const loops = () =>
    engine.run(({ scene }) =>
      Object.fromEntries(
        scene.sound
          .getAllPlaying()
          .filter((sound) => sound.loop)
          .map((sound) => [/(\w+)\.wav/.exec(sound.key)[1], Math.round(sound.volumeNode.gain.value * 100)]),
      ),
    );
  // The player's bound has its middle at (4, 6).
  const stand = (x, y) => engine.run((all, at) => void (all.place = at), { x: x - 4, y: y - 6 });
  const played = () => engine.run((all) => all.played.splice(0));

  await expect.poll(loops).toEqual({ wind: 20 });
  for (const [x, tone] of [
    [280, 80],
    [260, 40],
    [250, 20],
  ]) {
    await stand(x, 200);
    await expect.poll(loops).toEqual({ wind: 20, tone });
  }
  await stand(70, 44);
  await expect.poll(loops).toEqual({ wind: 20, hum: 60 });
  await stand(134, 124);
  await expect.poll(loops).toEqual({ wind: 20 });

  // The role's sprite goes through both zones, and chirps 80 pixels from the listener, which is half the earshot.
  await engine.at(500);
  await expect.poll(loops).toEqual({ wind: 20, hum: 60 });
  await engine.at(780);
  await expect.poll(played).toEqual([["beep", 30]]);
  await engine.at(990);
  await engine.at(1010);
  await expect.poll(played).toContainEqual(["chirp", 50]);

  await stand(66, 120);
  await stand(24, 236);
  await stand(8, 236);
  await expect
    .poll(() => engine.run(({ events }) => events.filter((event) => event.startsWith("hero"))))
    .toEqual([
      "hero enters soundZone",
      "hero leaves soundZone",
      "hero enters wall",
      "hero leaves wall",
      "hero enters entrance",
    ]);
});

test("what is missing is a chequer with a warning, and what is off screen has no object", async ({
  page,
  sharedHost: host,
}) => {
  const far = Array.from({ length: 500 }, (_, i) => `SP:red/${500 + i * 9}/0/0`).join("\n");
  host.content.write(
    "Scenes/Gaps/config.txt",
    `W:6000\nH:64\nview:32\nSP:ghost/0/0/0\nAS:phantom/20/0/0\nBS:silence/50\nRL:red:patrol\n${far}`,
  );
  await expect.poll(async () => (await page.request.get(`${host.url}api/scenes/Gaps`)).status()).toBe(200);
  const warnings = [];
  page.on("console", (message) => warnings.push(message.text()));
  const engine = await EnginePage.open(page, host.url);
  await engine.show("Gaps", { x: 0, y: 0, w: 200, h: 64 });
  const { rgb } = await engine.picture();
  expect([rgb(2, 2), rgb(22, 2)]).toEqual([rgbOf("pink"), rgbOf("pink")]);
  expect(warnings).toEqual(
    expect.arrayContaining([
      "Sprites/ghost.png is missing.",
      "AnimatedSprites/phantom is missing.",
      "Sounds/silence.wav is missing.",
    ]),
  );
  expect(await engine.run(({ scene }) => [scene.children.length, scene.camera.span])).toEqual([2, 32]);
  await engine.at(3500);
  expect((await engine.picture()).rgb(132, 42), "a role has gone on out of sight").toEqual(RED);
});

test("controls: real keys, the pointer at any zoom, and clicks", async ({ page, sharedHost: host }) => {
  const engine = await EnginePage.open(page, host.url);
  await engine.show("Everything");
  await engine.run((all) => {
    all.log = [];
    all.controls = new all.Controls(all.element, all.scene.camera, {
      jump: ["KeyJ"],
      save: ["Control+KeyJ"],
    });
    all.controls.onPress = (action) => all.log.push(`+${action}`);
    all.controls.onRelease = (action) => all.log.push(`-${action}`);
  });
  for (const keys of ["j", "Control+j"]) await page.keyboard.press(keys);
  expect(await engine.run(({ log }) => log.join(" "))).toBe("+jump -jump +save -save");

  await engine.at(NOON);
  for (const zoom of [4, 0.5]) {
    await engine.run(
      ({ scene: { camera } }, to) => (camera.zoomTo(to), camera.lookAt({ x: 50, y: 10 })),
      zoom,
    );
    const at = [160 + 12 * zoom, 120 + 12 * zoom];
    await page.mouse.click(...at);
    expect(await engine.run(({ controls }) => controls.pointer)).toEqual({ x: 62, y: 22 });
    expect((await engine.picture()).rgb(...at)).toEqual(RED);
  }
  const clicks = await engine.run(({ controls }) => [controls.clickTimes(5), controls.clickTimes(1)]);
  expect([clicks[0].length, clicks[0][0] < clicks[0][1], clicks[1]]).toEqual([2, true, [clicks[0][1]]]);
});
