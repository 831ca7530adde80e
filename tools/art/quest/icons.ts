import type { Pixmap } from "../pixmap.ts";
import { inked } from "./brush.ts";

/** 10×10 each, which the outline makes 12×12. */
const DRAWINGS: Record<string, string> = {
  weapon:
    "........ww .......wwm ......wwm. .....wwm.. .g..wwm... .ggwwm.... ..ggm..... ..cgoo.... gc...o.... go........",
  "weapon-2":
    "..w.tc.f.. .wf.tc.fm. wwffggffmm wfffgofmmm wwfmtcmmmm .wm.tc.mm. ..m.tc.m.. ....tc.... ....tc.... ....go....",
  armor:
    ".ww....fm. wwfw..ffmm wffwwfffmm fmwwffffms ..wffmfm.. ..fmmfmm.. ..wffffm.. ..gggooo.. .wfmfmfms. .fm.fm.ms.",
  strength:
    "...tttc... ...wffm... ....fm.... ..wfffmm.. .wrrrrrrm. wrwprrrrWm wrprrrrrWm frrrrrrWWm .frrWWWWm. ..mmmmmm..",
  dexterity:
    "....tc.... ...wffm... ...wybm... ...wybm... ...wwbm... ...wybm... ...wybm... ...fybm... ...fbbm... ....mm....",
  agility:
    "....tc.... ...wffm... ....fm.... ....fm.... ...wllm... ..wlwlGm.. ..wllLGm.. .wllLLGMm. wlLLGGGMMm fffmmmmmmm",
  ice: "....w..... .y.ywy.y.. ..y.w.y... .y.ywy.y.. wwwwwwwww. .y.ywy.y.. ..y.w.y... .y.ywy.y.. ....w..... ..........",
  fire: "....r..... ....rr.... ...ror..r. .r.roor.r. .rrogorrr. rroogoorrr roogggoorr rogwwggorW .rogwwgoW. ..roggoW..",
  lightning:
    "....wwggo. ...wgggo.. ..wgggo... .wgggo.... .ggggwggo. ....wggo.. ...wggo... ...ggo.... ..ggo..... ..go......",
  ruble:
    "...gggg... .ggwwgggo. .gwccccgo. gwgcggcggo gwgccccggo gggcgggggo ggccccggoo .ggcggggo. .oggggooo. ...oooo...",
  guard:
    "wwwwwffffm wyybggbbNm wybbggbbNm wggggggoom wggggggoom wbbbgobNNm .fbbgoNNm. .fbbgoNNm. ..ffgomm.. ....mm....",
  flee: "w......... www..tttc. fwww.tccB. .fwwwtccB. ..fffgccB. .....tccB. ...tttccB. .ttcccccB. tcccccccB. aaaaa.aat.",
  fists:
    ".......... .ea.ea.ea. eaateatatt eatcatcatt eatcatcatt eeeeatcttt eaaaattttc .aatttttc. ..rrrrWW.. ..rrrWWW..",
  skull:
    "..wwwwwf.. .wwwwwwwf. wwwwwwwwff wkkkwwkkkf wkrkwwkrkf wkkwwwwkkf .wwwkkwff. ..wwwwff.. ..wkwkfk.. ..wfwffm..",
};

export const ICONS: Record<string, Pixmap> = Object.fromEntries(
  Object.entries(DRAWINGS).map(([name, rows]) => [`icon-${name}`, inked(rows)]),
);
