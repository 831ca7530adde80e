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
  blast:
    "....v..... .v..p..v.. ..vpwpv... ..pwwwp... vpwwwwwpv. ..pwwwp... ..vpwpv... .v..p..v.. ....v..... ..........",
  heal: "...llLL... ...lwLG... ...lLLG... llllLLLLLG lwLLLLLLLG lLLLLLLLGG LGGGLLGGGM ...lLLG... ...lLGG... ...LGGM...",
  health:
    ".......... .rrr..rrr. rwprrrrrrW rprrrrrrrW rrrrrrrrWW .rrrrrrWW. ..rrrrWW.. ...rrWW... ....WW.... ..........",
  poison:
    "....l..... ....ll.... ...llLG... ..lwlLLG.. .lwlLLLLG. .lkkLLkkG. .lkkLLkkG. .LLLLLLGM. ..GkGGkM.. ...GMMM...",
  sap: "....y..... ....yy.... ...yybb... ..ywybbN.. .ywybbbbN. .ykkkkkkN. .ykwwwwkN. .bkkkkkkN. ..bbbbNN.. ...NNNN...",
  drain:
    "WrrrrrrrrW rWWWWWWWWr wwwkwwkwwf wwf....wwf wwf....wwf .wf....wf. .w......f. .......... .r......r. .r........",
  expose:
    "...rrrr... ..rwwwwr.. .rwwrrwwr. rwwrwwrwwr rwrwrrwrwr rwrwrrwrwr rwwrwwrwwr .rwwrrwwr. ..rwwwwr.. ...rrrr...",
  weaken:
    "...vvvs... ...vpvs... ...vpvs... ...vvvs... vvvvvvvvvs .vpvvvvvs. ..vvvvvs.. ...vvvs... ....vs.... ..........",
  rally:
    "....gg.... ...gwgo... ..gwgggo.. .gwgggggo. gggggggooo ...gggo... ...gggo... ...gggo... ...gooo... ..........",
  rage: "..rr..rr.. ..or..or.. rorr..rror rrr....rrW .......... .......... ror....orr rrrr..rrWW ..rr..rW.. ..rW..rW..",
  stun: ".g......g. gwg....gwg .g..gg..g. ....ww.... ..ggwwgg.. ..gwwwwg.. ...gwwg... ..gg..gg.. .......... ..........",
  shield:
    "...yyyy... .yywwwyyb. .ywwyyyyb. ywwyyyyyyb ywyyyyyyyb yyyyyyyybb yyyyyyyybb .yyyyyybb. .bbyybbbb. ...bbbb...",
  cover:
    "wwwffm.... wbgbNm.... wggggm.aa. wbgbNmaaat wbgbNmaaat wbgbNm.tt. .fgNm.rrrW ..mm.rrrrW .....rrrWW .....rrWWW",
  thorns:
    "....e..... .e..ee..e. .eeGGGMee. ..GlGGMM.. eeGGGGMMe. .eGGGMMPee ..GMMMPP.. .eeMMPPee. .e..ee..e. .....e....",
  slow: ".tttttttc. ..wfffff.. ..wggggf.. ...wggf... ....gg.... ....wf.... ...wfgf... ..wfggof.. ..wggoof.. .tttttccc.",
  pierce:
    ".....wwwww ......wwwf ......wwfm .....tcffm ....tc...m ...tc..... r.tc...... rrc....... .rW....... rWWW......",
  flag: ".trrrr.... .trorrrrr. .trrorrrrW .trrrrrWW. .tWWWrWW.. .t...W.... .t........ .c........ .c........ ccc.......",
  log: ".eeeeeeeat eweeeeeatt .eccccea.. .eeeeeea.. .eccccca.. .eeeeeea.. .eccceea.. .eeeeeea.. weeeeeaat. .aaaaatt..",
  event:
    "..gggggo.. .gwgoogggo .ggo...ggo ......gggo ....gggoo. ....ggo... ....goo... .......... ....wgo... ....goo...",
  camp: "....r..... ...rr.r... ...rorr... ..roogor.. ..rogwgr.. ..rgwwgr.. tc.oggo.tc .tccttccB. .ttcBBtcc. tcB....cBB",
  market:
    ".rrwwrrww. rrrwwrrwwr rrwwwrrwwr WW.aa.WW.a .t......c. .t.o.l..c. .togoLl.c. aaaaaaaaaa .tccccccB. .tcBccBcB.",
  crown:
    ".......... g...gg...o g...gg...o gg.gwgo.oo gwggwgggoo gggggggooo ggrggbgroo gggggggooo occccccccc ..........",
  combo:
    ".......... .gggg..... gw..gg.... g..yyyyy.. g.yw.g.yy. gg.y.g..y. .ggygg..y. ...yy..yb. ....yybb.. ..........",
};

export const ICONS: Record<string, Pixmap> = Object.fromEntries(
  Object.entries(DRAWINGS).map(([name, rows]) => [`icon-${name}`, inked(rows)]),
);
