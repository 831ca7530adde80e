// Players and villagers: one figure, dressed in many ways.
import type { Pixmap } from "../pixmap.ts";
import { type Animations, type Canvas, hold } from "../quest/brush.ts";
import { thing } from "./texture.ts";

type Facing = "side" | "down" | "up";
type Views = Record<Facing, string>;

interface Look {
  /** The letters for the digits 1 to 7: hair, skin and shirt, each with its shade, then trousers. */
  colours: string;
  /** Drawn over the head, from the figure's top left corner. */
  top?: Views;
  hasSkirt?: boolean;
}

const HEAD: Views = {
  down: "...111111... ..11111111.. .1111111112. .1111211122. .1132332322. .2333333332. .33k3333k34. .33k3333k34. ..33333344.. ...444444...",
  side: "...111111... ..11111111.. .1111111111. .1111112111. .2111233232. .2112333333. .2234333k33. .2234333k33. ..22333333.. ....44444...",
  up: "...111111... ..11111111.. .1111111112. .1111111112. .1111111122. .1111111122. .3111111224. .3212121224. ..22222222.. ....4444....",
};

/** Standing, then with either arm forward. */
const BODY: Record<Facing, string[]> = {
  down: [
    "..55533556.. .5555555566. .5655555666. .3655555663. ...BBggBB...",
    "..55533556.. .5555555566. .5655555663. .565555566.. .3.BBggBB...",
    "..55533556.. .5555555566. .3655555666. ..655555666. ...BBggBB.3.",
  ],
  side: [
    "...555555... ...566555... ...566555... ...566555... ...B33BBg...",
    "...555555... ...556655... ...555663... ...5555333.. ...BBBBBg...",
    "...555555... ..6665555... .366555553.. .33555555... ...BBBBBg...",
  ],
  up: [
    "..55555556.. .5555555566. .5655555666. .3655555663. ...BBBBBB...",
    "..55555556.. .5555555566. .5655555663. .565555566.. .3.BBBBBB...",
    "..55555556.. .5555555566. .3655555666. ..655555666. ...BBBBBB.3.",
  ],
};

const FRONT_LEGS = [
  "...777777... ...77..77... ...77..77... ...cB..cB...",
  "...777777... ...77..77... ...cB..77... .......cB...",
  "...777777... ...77..77... ...77..cB... ...cB.......",
];
const SIDE_LEGS = [
  "...777777... ....7777.... ....777..... ....Bccc....",
  "...777777... ..777.777... .B77...77c.. .BB....cc...",
  "...777777... ...77.777... ..c7...77... ..cc...BBB..",
];
const SKIRT = "..55555566.. .5555555666. .ewewewefef.";

const allRound = (rows: string): Views => ({ side: rows, down: rows, up: rows });

const STRAW_HAT = allRound(". ....gggggo.... ...gegggggo... ...rrrrrrWW... gggggggggggggo .oggggggggooo.");
const POINTED_HAT = allRound(
  "....vvv....... .....vvvs..... ....vvvvvs.... ...vvvgvvss... ...ggggggoo... .vvvvvvvvvvss. ..ssssssssss..",
);
const CURLS = allRound(
  "....1.11.1.... ..1111111111.. .111s1111s112. .1s1111s11122. .111111111122. .11........22.",
);
const BANDANA: Views = {
  down: ". . ....rrrrrr.... ...rwrrrwrW... ..rrrrwrrrWWr. ..WWWWWWWWWWrW ............W.",
  side: ". . ....rrrrrr.... ...rwrrrwrr... .rrrrrwrrrrr.. rWWWWWWWWWWW.. .W............",
  up: ". . ....rrrrrr.... ...rwrrrwrW... ..rrrrwrrrWW.. ..WWWWrrWWWW.. .....r..W.....",
};
const LONG_HAIR: Views = {
  down: `. . . .........w.... ........wgw... .1.......w..2. ${".11........22. ".repeat(6)} .12........22. ..2........2..`,
  side: `. . . .....w ....wgw .1...w ${".1112 ".repeat(6)} .112 ..2`,
  up: `. . . . . ${".111111111122. ".repeat(6)} ..1111111222.. ...12121222... ....222222....`,
};
const BUNCHES: Views = {
  down: ". .11........11. 1112......1112 112r......r122 .22........22.",
  side: ". .111 11112 1122r .22r",
  up: ". .11........11. 1112......1112 112r......r122 .22........22.",
};
const HOOD: Views = {
  down: ". .....5555..... ...55555556... ..5555555566.. .555555555566. .556......666. .56........66. .56........66. .56........66. .56........66. ..56......66.. ...56....66...",
  side: ". ...55555...... .555555555.... 55555555555... .555555555556. .555556....... .55556........ .55556........ .65556........ .66556........ ..6666........ ...666........",
  up: `. .....5555..... ...55555556... ..5555555566.. ${".555555555566. ".repeat(4)} .555555555666. .655555556666. ..6665566666.. ....666666....`,
};

/** `pose` is 0 for standing, and 1 or 2 for a stride. `dip` lowers the head and body. */
function figure(view: Canvas, look: Look, facing: Facing, pose: number, dip: number, x = 1): Canvas {
  const dyed = (rows = ""): string =>
    rows.replaceAll(/\d/g, (digit) => look.colours.charAt(Number(digit) - 1));
  view.put(dyed((facing === "side" ? SIDE_LEGS : FRONT_LEGS)[pose]), x + 1, 18);
  view.put(dyed(BODY[facing][pose]), x + 1, 13 + dip);
  if (look.hasSkirt) view.put(dyed(SKIRT), x + 1, 17 + dip);
  view.put(dyed(HEAD[facing]), x + 1, 3 + dip);
  return look.top ? view.put(dyed(look.top[facing]), x, 1 + dip) : view;
}

function walker(look: Look): Animations {
  const animations: Animations = {};
  for (const [suffix, facing] of [
    ["", "side"],
    ["Up", "up"],
    ["Down", "down"],
  ] as const) {
    const frame = (pose: number, dip: number): Pixmap =>
      thing(16, 24, 6, (view) => figure(view, look, facing, pose, dip));
    const standing = frame(0, 0);
    animations[`Idle${suffix}`] = [...hold(standing, 7), ...hold(frame(0, 1), 5)];
    animations[`Walk${suffix}`] = [frame(1, 1), standing, frame(2, 1), standing];
  }
  return animations;
}

/** Someone who stays put, and whose hands go between two positions, `pace` frames each. */
function villager(look: Look, pace: number, busy: (view: Canvas, beat: number) => unknown): Animations {
  const frame = (beat: number): Pixmap =>
    thing(24, 24, 6, (view) => busy(figure(view, look, "down", 0, beat, 5), beat));
  return { Idle: [...hold(frame(0), pace), ...hold(frame(1), pace)] };
}

const BEARD = "w..ww..w wwwccwwf .wwwwwf. ..wwff..";

export const PEOPLE: Record<string, Animations> = {
  walker: walker({ colours: "BnatrWN" }),
  "walker-b": walker({ colours: "cBatbNc", top: STRAW_HAT }),
  "walker-c": walker({ colours: "oreayba", top: LONG_HAIR, hasSkirt: true }),
  "walker-d": walker({ colours: "wfatvsd", top: POINTED_HAT }),
  "walker-e": walker({ colours: "dntcgos", top: CURLS }),
  "walker-f": walker({ colours: "goeapre", top: BUNCHES, hasSkirt: true }),
  "walker-g": walker({ colours: "ocatMPB", top: HOOD }),
  "walker-h": walker({ colours: "dntcwfb", top: BANDANA }),
  fisher: villager(
    { colours: "wfatgoN", top: allRound(". . ...bbbbbbbN... ..bbbbgbbbNN.. ..NNNNNNNNNN.. ...dddddddd...") },
    8,
    (view, beat) =>
      view
        .put(BEARD, 8, 11 + beat)
        .line("c", [7, 16 + beat, 2, 4 + beat])
        .put("r w", 1, 6 + beat * 2),
  ),
  keeper: villager(
    {
      colours: "atatwfB",
      top: allRound(". . . ....ee . ..B........B.. ..B.BB..BB.B.. . . ....BBBBBB.... ...BB....BB..."),
    },
    4,
    (view, beat) =>
      view
        .put("r....r rrrrrW rrrrrW rrrrrW rrrrrW rrrrWW", 9, 13 + beat)
        .put("www. ggoa ggo. ggo.", 17, 13 - beat),
  ),
  bard: villager(
    {
      colours: "BntcvsW",
      top: allRound("..........ww.. ....rrrrrww... ..rrrrrrrgW... .rrrrrrrWWWW.. ..WWWWWWW....."),
    },
    2,
    (view, beat) =>
      view
        .line("t", [12, 16, 20, 12])
        .put("cc cB", 20, 11)
        .put(".ooo. ogooo ooBoc ooooc .ccc.", 8, 15)
        .put("tt", 7, 15 + beat * 2)
        .dot("t", 17, 14),
  ),
  gardener: villager({ colours: "fmatMPa", top: STRAW_HAT, hasSkirt: true }, 7, (view, beat) =>
    view.put(".mm.... m..m..f ffffmf. ffffm.. fffmm..", 16, 15 + beat),
  ),
  forager: villager({ colours: "goearWB", top: HOOD, hasSkirt: true }, 6, (view, beat) =>
    view.put("..ccc.. .c...c. cyycvvc ttttttc .tctcc.", 15, 15 + beat),
  ),
  storyteller: villager(
    { colours: "wftcyba", top: allRound(".....wwwf..... .....wwff..... .....WWWW....."), hasSkirt: true },
    9,
    (view, beat) =>
      view
        .put("vv....vv .vv..vv. ..vvvs..", 8, 13 + beat)
        .put("cc. ..c", 17, 11)
        .line("c", [19, 12, 19, 21]),
  ),
};
