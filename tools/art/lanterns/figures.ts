// What Lanterns draws itself: the lantern, the hearth and the spirit.
import { flame } from "../commons/props.ts";
import { each, frames, thing, TURN } from "../commons/texture.ts";
import { type Animations, bent, Canvas, hold, inked, recoloured } from "../quest/brush.ts";

const lantern = (panes: string): ReturnType<typeof inked> => inked(`..t.. .t.c. atttc ${panes} tcccB`);

const LANTERN: Animations = {
  Open: [
    "ggego gewgo gewgo oggoo",
    "geggo gwego gewgo oggoo",
    "ggggo ggeeo gewgo ogooo",
    "ggego gewgo gwweo ogggo",
  ].map(lantern),
  Shut: [lantern("msssd sdddn msssd sdddn")],
};

function stones(view: Canvas, isFront: boolean): void {
  for (let i = 0; i < 10; i++) {
    const angle = ((i + 0.5) / 10) * TURN;
    if (Math.sin(angle) > 0.1 !== isFront) continue;
    view.layer(
      (stone) => stone.ball("wfms", 15 + Math.cos(angle) * 11, 16 + Math.sin(angle) * 4.6, 2.9, 2.3),
      "dusk",
    );
  }
}

/** `blaze` is the height of the flame that leaps from the jar at a delivery. */
function hearth(beat: number, blaze = 0): Canvas {
  const view = thing(30, 24, 14, (pit) => {
    pit.ball(blaze ? "oc" : "cB", 15, 16, 11, 5);
    stones(pit, false);
    pit.layer((jar) => {
      jar.ball("y", 15, 13, 6.5, 6).box("y", 12, 5, 6, 3);
      jar.ball(blaze ? "wweg" : "egoo", 15, 13, 5.4, 5).box(blaze ? "e" : "o", 13, 6, 4, 2);
      jar.put("wwwwwyyb", 11, 4).put(".w w. w.", 10, 10);
      for (const lag of [0, 1, 2]) {
        const angle = (beat / 6 + lag / 3) * TURN;
        jar.dot("w", 14.5 + Math.cos(angle) * 3, 12.5 + Math.sin(angle + lag) * 2.5);
      }
    });
    stones(pit, true);
  });
  if (blaze === 0) return view;
  flame(view, 15, 13, 5, blaze, beat);
  each([-1, -0.8, 1, -0.8, -1.3, -0.2, 1.3, -0.2], (dx, dy) =>
    view.put(beat < 3 ? ".g. gwg .g." : "g", 14 + dx * (6 + beat), 9 + dy * (4 + beat)),
  );
  return view;
}

const ROBE = `
  ....yy...... .....ywy.... ...yywwwy... ..ywwwwwwy.. .ywwwNNNNwy. .ywwNnnnnNw. yywNnnnnnnNy yywNnnnnnnNy
  yywNnnnnnnNy vyywNnnnnNy. vyywwNNNNwy. .vyywwgwwyww .vyyywwwyyv. .vvyywyyyv.. vvvyyyyvyv.. vmvvyvyvvv..
  v.mvv.vvm... ..mv..vm.... .m....m.....`;

function wisp(beat: number, lean: number, isAngry = false): Canvas {
  const robe = new Canvas(16, 22).put(ROBE, 2, beat % 4 < 2 ? 1 : 2);
  const top = beat % 4 < 2 ? 1 : 2;
  robe.put(isAngry ? "g....g gg..gg ...... ..rr.." : ".g..g. .g..g.", 6, top + 6);
  const sway = (y: number): number =>
    y < 4 ? -lean : y > 14 ? Math.max(-1, Math.sin(y / 1.6 + (beat * TURN) / 4) * 0.8 - lean) : 0;
  return new Canvas(16, 22).put(bent(isAngry ? recoloured(robe, "yvmN", "prWW") : robe, sway).outlined());
}

export const FIGURES = {
  lantern: LANTERN,
  hearth: {
    Idle: frames(6, (i) => hearth(i)),
    Flare: [9, 13, 13, 12, 10, 7].map((blaze, i) => hearth(i, blaze)),
  },
  "will-o-wisp": {
    Idle: frames(4, (i) => wisp(i, 0)).flatMap((frame) => hold(frame, 2)),
    Walk: frames(4, (i) => wisp(i, 0.6)),
    Chase: frames(4, (i) => wisp(i, 1, true)),
  },
} satisfies Record<string, Animations>;
