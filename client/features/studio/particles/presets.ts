const PRESETS = {
  Fire: "target:0,-24 spread:30 area:14,4 launch:0.3,0.7 force:0,-0.012 wander:0.03 life:36 liferange:14 density:3 size:7 shape:round colorto:255,240,170 keyframe:25/255,207,63/0/7 keyframe:55/246,139,53/20/5 keyframe:100/217,48,63/180/1 glow:t",
  Smoke:
    "target:0,-24 spread:25 area:6,2 launch:0.2,0.4 force:0.002,0 wander:0.008 life:150 liferange:40 density:0.25 size:4 shape:round colorto:131,135,176 transparency:90 keyframe:100/188,193,218/255/16",
  Fountain:
    "target:0,-24 spread:26 launch:1.8,2.3 force:0,0.06 life:70 liferange:8 density:3 size:2 colorto:250,246,234 keyframe:50/111,211,242/0/2 keyframe:100/39,104,214/160/1",
  Sparks:
    "target:16,-20 spread:70 launch:0.8,2 force:0,0.05 bounce:0.5 life:70 liferange:25 density:1.5 size:2 colorto:255,240,170 keyframe:100/246,139,53/160/1 glow:t",
  Firework:
    "launch:0.7,1.3 acceleration:-0.012 force:0,0.008 life:60 liferange:12 density:140 pulse:0.8 size:2 colorfrom:251,134,183 colorto:111,211,242 randomcolor:t keyframe:100/180,131,240/255/1 glow:t",
  Rain: "area:320,200 speed:-0.8,4 life:20 liferange:6 density:8 size:1 colorfrom:111,211,242 colorto:220,235,255 randomcolor:t transparency:120 randomtransparency:t",
  Snow: "area:320,200 speed:0.1,0.35 wander:0.01 life:200 liferange:60 density:0.8 size:2 colorto:250,246,234 transparency:255 keyframe:15/250,246,234/20/2 keyframe:85/250,246,234/20/2 keyframe:100/250,246,234/255/1",
  Plain: "launch:0.5,0.5",
};

export type Preset = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as Preset[];

export function presetText(preset: Preset): string {
  return `source:0,0\n${PRESETS[preset].replaceAll(" ", "\n")}\n`;
}
