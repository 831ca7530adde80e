import type { Pixmap } from "../pixmap.ts";
import { type Animations, Canvas, hold, sketch } from "../quest/brush.ts";
import { frames, thing } from "./texture.ts";

/** Stands a sketch in a frame, `lift` pixels off the ground. */
const poser =
  (width: number, height: number, reach: number) =>
  (rows: string, lift = 0): Pixmap =>
    thing(width, height, reach, (view) => view.stand(sketch(rows), width / 2, height - 2 - lift));

function crab(): Animations {
  const pose = poser(14, 11, 6);
  const body = "r..w..w..r.. .r.k..k.r... ..oorrrr.... .rorrrrrW... ..rrrrWW....";
  const rest = pose(`rr......rr.. ${body} .W.W..W.W...`);
  const snap = pose(`r.r....r.r.. ${body} .W.W..W.W...`);
  return {
    Idle: [...hold(rest, 6), snap, rest, snap],
    Walk: [rest, pose(`rr......rr.. ${body} W.W....W.W..`)],
  };
}

function gull(): Animations {
  const pose = poser(18, 16, 5);
  const standing = pose(
    "......www... ......wkwgg. ......www... s.mmmwww.... .smffmww.... ..mmmwwf.... ...fwwf..... ....o.o..... ....o.oo....",
  );
  const pecking = pose(
    "s........... .smmmm...... .mffmmwww... ..mmmwwwww.. ...fwwf.wk.. ....o.o..g.. ....o.oo.g..",
  );
  const flying = (rows: string): Pixmap => thing(18, 16, 0, (view) => view.put(rows, 1, 2));
  const body = "fwwwwwwwwwwkwgg ..ffwwwwwwff...";
  const glide = flying(`. . . ..ssmff........ ....mffff.www.. ${body}`);
  const up = flying(`...ss .....mf .....mff ......fff ......fff.www.. ${body}`);
  const down = flying(`. . . . ..........www.. fwwwwffffwwkwgg ..ffwmfffwff... .....mff ....smf ....s`);
  return {
    Idle: [...hold(standing, 12), pecking, standing, pecking],
    Walk: [
      standing,
      pose(
        "......www... ......wkwgg. ......www... s.mmmwww.... .smffmww.... ..mmmwwf.... ...fwwf..... ...o...o.... ...oo..oo...",
      ),
    ],
    Fly: [up, glide, down, glide, up, glide, down, ...hold(glide, 7)],
  };
}

function rabbit(): Animations {
  const pose = poser(16, 17, 5);
  const body = ".....wwww. .....wwkw. ..wwwwwwwp .wwwwwwwf. wwwwwwwf.. wfwwfwwf.. .ffwwfww..";
  const sitting = pose(`.....w.w.. .....w.p.. .....w.p.. ${body}`);
  const leap =
    "....ww.w.... .....wwp.... .......wwww. w.wwwwwwwkw. wwwwwwwwwwwp .wwwwwwwff.. wwff...ww... w.......ww..";
  return {
    Idle: [...hold(sitting, 9), ...hold(pose(`...ww..w.. .....w.p.. ${body}`), 2)],
    Walk: [pose(leap, 2), pose(leap, 4), pose(leap, 1), sitting],
  };
}

function deer(): Animations {
  const pose = (stride: number, isGrazing = false): Pixmap =>
    thing(32, 32, 11, (view) => {
      view.line("c", [9, 20, 9 - stride, 29]).line("c", [18, 20, 18 + stride, 29]);
      view.ball("ttc", 13, 18, 9, 4.5).put("w. ww .w", 3, 13).box("e", 10, 21, 7, 1);
      view
        .line("t", [6, 20, 5, 24, 6 + stride, 28])
        .line("t", [7, 21, 6, 24])
        .line("t", [20, 20, 20 - stride, 28])
        .dot("B", 6 + stride, 29)
        .dot("B", 20 - stride, 29);
      view.put("e...e..e ..e...e.", 8, 15);
      const [x, y] = isGrazing ? [23, 22] : [20, 7];
      view.line("t", [18, 16, x, y + 2], 3).put("tt...... .ctttt.. ..ttktt. ..tttttB ...eee..", x - 2, y - 1);
      view.put("e.e..e. .ee.e.e ..e.ee. ..e.e..", x - 1, y - 4);
    });
  const standing = pose(0);
  return {
    Idle: [standing],
    Walk: [pose(2), standing, pose(-2), standing],
    Graze: [...hold(pose(0, true), 14), ...hold(standing, 6)],
  };
}

function frog(): Animations {
  const pose = poser(12, 14, 4);
  const sitting = pose("...lk.lk ..llllll .Lllllll LLGLLeee GGG.G.G.");
  const leap = "....lk.lk ..lllllll .LLLLLeee GG....G.. G........";
  return {
    Idle: [...hold(sitting, 10), ...hold(pose("...lk.lk ..llllll .Llllwww LLGLwwww GGG.Gww."), 2)],
    Walk: [pose(leap, 3), pose(leap, 5), pose(leap, 1), sitting],
  };
}

function cat(): Animations {
  const pose = poser(18, 15, 6);
  const sitting = "....o...o. ....ooooo. ....okoko. ....oopoo. ....owww.. ...oocww..";
  const walking = "o........o...o o........ooooo .o.......okoko .oococoooowpw. ..ococoooww... ..ooooooow....";
  const asleep = (back: string): Pixmap =>
    pose(`${back} .oococooo...o oooooocoooooo ooooooooccocc cooooooooopoo .cccwww.www..`);
  const between = pose(`${walking} ...oc...oc.... ...ww...ww....`);
  return {
    Idle: [
      ...hold(pose(`${sitting} o.oocoow.. o.ooooow.. .ooooww.w.`), 5),
      ...hold(pose(`${sitting} ..oocoow.. ..ooooow.. oooooww.w.`), 5),
    ],
    Walk: [pose(`${walking} ..o..c..c.o... .w...w.w...w..`), between],
    Sleep: [...hold(asleep("...ococ......"), 8), ...hold(asleep("...oooo...... ..oococo....."), 8)],
  };
}

function duck(): Animations {
  const pose = (rows: string, ripple: string): Pixmap =>
    new Canvas(16, 14).put(ripple, 0, 11).layer((view) => view.stand(sketch(rows), 8, 11));
  const afloat = "......GMM... ......MkMgg. ......MMM... w.....ww.... ffttttccc... .ftccttcc... ..ffffcc....";
  const [near, far] = [
    ".y............y. ..yyy......yyy..",
    "y..............y .y............y. ...yyy....yyy...",
  ];
  const swimming = [...hold(pose(afloat, near), 3), ...hold(pose(afloat, far), 3)];
  return {
    Idle: swimming,
    Walk: swimming,
    Dive: [near, far].flatMap((ripple) =>
      hold(pose("...w.... ..wff.o. ..fttfo. .ftcctf. .ftcctf.", ripple), 2),
    ),
  };
}

function owl(): Animations {
  const pose = (eyes: string): Pixmap =>
    thing(20, 28, 9, (view) => {
      view
        .box("c", 4, 17, 12, 8)
        .box("B", 13, 17, 3, 8)
        .put("c..B...B..B..B ccBccBcccBBBBB", 3, 24)
        .line("B", [7, 19, 7, 23])
        .ball("at", 10, 16, 6, 2.5);
      view.layer((bird) =>
        bird.put(
          `. .cccccccc. ceeecceeeB ${eyes} ceeeooeeeB cceecoeeBB cctatataBB cBatatatBB cBtatataBB .BBtttcBB. ...g..g...`,
          5,
          4,
        ),
      );
    });
  const awake = pose("cwwweewwwB cwkgeegkwB");
  return {
    Idle: [
      ...hold(awake, 18),
      ...hold(pose("ceeeeeeeeB cBBBeeBBBB"), 2),
      ...hold(awake, 8),
      ...hold(pose("cwwweewwwB cwgkeewgkB"), 8),
    ],
  };
}

export const CREATURES: Record<string, Animations> = {
  crab: crab(),
  gull: gull(),
  rabbit: rabbit(),
  deer: deer(),
  frog: frog(),
  cat: cat(),
  duck: duck(),
  owl: owl(),
  butterfly: {
    Idle: frames(2, (i) => new Canvas(5, 5).put(i ? ". .w.w. .gBg. ..B.." : "ww.ww wgBgw .gBg. .w.w.")),
  },
};
