// The heroes are puppets: each class has its own parts, and all share one set of poses.
import type { Pixmap } from "../pixmap.ts";
import {
  type Animations,
  bent,
  Canvas,
  flashed,
  hold,
  inked,
  type Point,
  sketch,
  turnedLeft,
  turnedRight,
} from "./brush.ts";

interface Hero {
  /** 12×11, with the eyes in ink at columns 7 and 9 of rows 7 and 8. */
  head: string;
  torso: string;
  cape: string;
  shield?: string;
  /** Upright, and held two rows from its lower end. */
  weapon: string;
  /** The letters of the sleeve, the legs, the shoes and the magic. */
  colours: [sleeve: string, leg: string, shoe: string, magic: string];
}

const WARRIOR: Hero = {
  head: `
    ...roooor... .rrorrrrrr.. rrrrWWWWrr.. rrW.ggggo... rW.gwwgggo.. rWgwggggggo.
    W.gggoooooo. ..ggoaakaka. ..ggoaakaka. ..oogoaaaat. ...coocttt..`,
  torso: ".rrrrrr. ogggwggo ogggggoo .oogooc. .BBBgBB. .wrwrwr. .frfrfW.",
  cape: "..rr .rrW .rrW rrWW rrWW rWW. W.W.",
  shield: ".gggo. grrrro grwwro grwrWc orWWWc .occc.",
  weapon: ".w.. .wf. .wf. .wf. .wf. .wf. .wf. gggo .c.. .c.. .g..",
  colours: ["a", "a", "c", "o"],
};

const SORCERER: Hero = {
  head: `
    ..vvv....... .v.vvvs..... ....vvvs.... ...vwvvvs... ...gggggo... vvvvvvvvvvss
    .sssssssssd. ..wfaaakaka. .wwfaaakaka. .wwffapaaat. wwfff.tttt..`,
  torso: ".vvggvv. vvvvgvvs vvvvgvss .ggggoo. .vvvgvs. vvvvgvss vvvsgsss gggggooo",
  cape: ".wff .wfm ..fN .NNN .NNN NNNd NNd.",
  weapon: ".yy. ywyb yyyb .bb. g..o .go. .t.. .t.. .c.. .t.. .c.. .c..",
  colours: ["v", "s", "B", "y"],
};

const PALADIN: Hero = {
  head: `
    w........... ww...gg..... fww.fwwff... .wwfwwwffm.. wfwwfwfffmm. .fwwggggggo.
    ..ffmBBBBBB. ..ffmttktkt. ..ffmttktkt. ..mfmmttttc. ...mmssccc..`,
  torso: ".bbbbbb. wwfwgwfm fmwgggfm .mwwgfm. .ccgccB. .wwbbfm. .ffbNmm.",
  cape: "..bb .bbN .bbN bbNN bbNN bNNN bNN. N.N.",
  shield: "wwwwwf wbgbNm wggggm wbgbNm .fgNm. ..mm..",
  weapon: ".w... wwwfm wgggm wgoom ffmms .t... .c... .t... .c... .c... .g...",
  colours: ["f", "f", "s", "g"],
};

interface Pose {
  lean?: number;
  /** How far the body sinks onto the legs. */
  sink?: number;
  /** How far the back foot and the front foot are from standing. */
  feet?: Point;
  hand?: Point;
  /** How far the weapon's tip leans forward for each pixel of its length. */
  tilt?: number | "level";
  eyesShut?: boolean;
  magic?: number;
  swoosh?: boolean;
}

function armed(hero: Hero, [x, y]: Point, tilt: number | "level"): Pixmap {
  const weapon = sketch(hero.weapon);
  const part = new Canvas(24, 24);
  if (tilt === "level") return part.put(turnedRight(weapon), 23 - weapon.height, y - 1).outlined();
  return bent(part.put(weapon, x - 1, y - weapon.height + 3), (row) => (y - row) * tilt).outlined();
}

function body(hero: Hero, { lean = 0, sink = 0, feet = [0, 0], eyesShut = false }: Pose): Canvas {
  const [, leg, shoe] = hero.colours;
  const head = new Canvas(12, 11).put(hero.head);
  if (eyesShut) head.set(7, 7, head.get(6, 7)).set(9, 7, head.get(6, 7)).dot("k", 6, 8).dot("k", 10, 8);
  return new Canvas(24, 24).layer((part) => {
    part.put(hero.cape, 4 + Math.min(lean, 0) - (feet[0] < 0 ? 1 : 0), 12 + sink);
    for (const [hip, step] of [
      [8, feet[0]],
      [12, feet[1]],
    ] as const) {
      part
        .line(leg, [hip, 18, hip + step, 20], 2)
        .box(shoe, hip + step, 21, 2, 1)
        .box(shoe, hip + step, 22, 3, 1);
    }
    part.put(hero.torso, 7 + Math.trunc(lean / 2), 12 + sink).put(head, 4 + lean, 1 + sink);
  });
}

function posed(hero: Hero, pose: Pose): Pixmap {
  const { lean = 0, sink = 0, hand = [18, 15 + sink], tilt = 0, magic = 0 } = pose;
  const [sleeve, , , glow] = hero.colours;
  const [x, y] = hand;
  const frame = new Canvas(24, 24)
    .layer((arm) => arm.line(sleeve, [13, 13 + sink, x - 1, y], 2))
    .put(body(hero, pose))
    .put(armed(hero, hand, tilt))
    .put("aa tt", x - 1, y);
  if (hero.shield) frame.put(inked(hero.shield), 3 + Math.trunc(lean / 2), 12 + sink);
  if (pose.swoosh) frame.put("ww.... .www.. ..fww. ...fww ....ww ....fw .....w .....w", 17, 3);
  const sparks: Point[] =
    magic === 1
      ? [
          [21, 5],
          [14, 0],
        ]
      : [
          [21, 0],
          [21, 9],
          [0, 8],
        ];
  if (magic > 0) for (const spark of sparks) frame.put(`.${glow}. ${glow}w${glow} .${glow}.`, ...spark);
  return frame;
}

function animated(hero: Hero): Animations {
  const pose = (how: Pose): Pixmap => posed(hero, how);
  const [stand, breathe] = [pose({}), pose({ sink: 1 })];
  const thrust = { lean: 2, sink: 1, feet: [-2, 2], hand: [15, 16], tilt: "level" } as const;
  const [raised, bright] = [
    pose({ hand: [18, 11], magic: 1 }),
    pose({ hand: [18, 10], magic: 2, eyesShut: true }),
  ];
  const reel = pose({ lean: -2, sink: 1, feet: [-1, 1], hand: [17, 15], tilt: 0.4, eyesShut: true });
  const kneel = pose({ lean: 1, sink: 3, feet: [-2, 1], hand: [17, 19], tilt: 0.5, eyesShut: true });
  const lying = new Canvas(24, 24).put(turnedLeft(body({ ...hero, cape: "." }, { eyesShut: true })), 0, 3);
  const cheer = pose({ hand: [18, 10], feet: [-1, 1], eyesShut: true });
  return {
    Idle: [...hold(stand, 4), ...hold(breathe, 4)],
    Walk: [
      pose({ sink: 1, feet: [-2, 2], tilt: 0.2 }),
      stand,
      pose({ sink: 1, feet: [1, -1], hand: [17, 16] }),
      stand,
    ],
    Attack: [
      pose({ lean: -1, hand: [17, 11], tilt: -0.4 }),
      pose({ ...thrust, swoosh: true }),
      pose(thrust),
      breathe,
    ],
    Cast: [raised, bright, raised, bright],
    Hurt: [flashed(reel), reel, reel],
    Faint: [reel, kneel, kneel, lying],
    Cheer: [...hold(pose({ sink: 1, hand: [18, 13] }), 2), ...hold(cheer, 2)],
  };
}

function villager(sink: number): Pixmap {
  const head = `
    ...wwwww... ..wwwwwwf.. .wwbwbwbwf. .wwBBBBBBf. wwfBaaaaaB. wffaakaaka. .f.aakaaka. ..Bapaaaap. ..B.taWat..`;
  const dress = "..wbwwbf.. .wwbbbbff. .awbbbNfa. .a.rrrW.t. ..bwwwfN.. .bbwwwfNN. .bbwrwfNN. .bbbbbNNN.";
  return new Canvas(24, 24)
    .layer((part) =>
      part
        .put("BB..BB", 9, 22)
        .put("bbbbbNNN", 8, 21)
        .put(dress, 7, 13 + sink)
        .put(head, 6, 4 + sink),
    )
    .put(inked(".lPl. tattc tctcB .ccB."), 14, 15 + sink);
}

function merchant(sink: number, wave: number): Pixmap {
  const head = `
    ....rrrrr.... ...rorrrrWg.. ...rrrrrWWg.. ..WWWWWWWWWo. ..aaaaaaaaBB. .aBBaaBBaaBB. .aakaaakaaBt.
    .aakaaakaatt. .pattaaapatt. BBBBBBBBBatB. .BBaWWaBBttB. ..aaaaaattB.. ...ttttttt...`;
  return new Canvas(32, 32).layer((part) => {
    part.put(".bbbbN.bbbNN .bbbNN.bbNNN ..wwf...wwf. rBBBB.rBBBB.", 9, 27);
    part.ball("wwwf", 16, 21 + sink, 7.5, 5.5).put("MMM MgM MMP MgP MMP .MP", 9, 17 + sink);
    part
      .put("MMP.. MgMP. MMMP. MgPP. MMPP. MPP..", 18, 17 + sink)
      .put("rrorrrrrrrrWWW .rrrrrrrrWWWW. ..........rW..", 9, 24);
    part
      .line("w", [8, 18 + sink, 5, 20, 4, 17 - wave], 2)
      .put("aaa aat", 3, 15 - wave)
      .put(".gg. gwgo gggo .oo.", 2, 10 - wave * 3);
    part.put("ww... wwwf. .wwwf ..wwf ..wff .aaf. .at..", 22, 17 + sink).put(head, 9, 3 + sink);
  });
}

export const HEROES = {
  warrior: animated(WARRIOR),
  sorcerer: animated(SORCERER),
  paladin: animated(PALADIN),
};

export const TOWNSFOLK: Record<string, Animations> = {
  merchant: {
    Idle: [
      ...hold(merchant(0, 0), 4),
      ...hold(merchant(1, 0), 2),
      merchant(0, 1),
      merchant(0, 2),
      merchant(0, 1),
    ],
  },
  villager: { Idle: [...hold(villager(0), 5), ...hold(villager(1), 5)] },
};
