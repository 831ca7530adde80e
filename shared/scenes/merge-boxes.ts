import type { Box } from "./shapes.ts";

/** Joins boxes that make a larger box together: side by side first, and then one above the other. */
export function mergeBoxes(boxes: readonly Box[]): Box[] {
  return mergeAlong(mergeAlong(boxes, ["x", "w"], ["y", "h"]), ["y", "h"], ["x", "w"]);
}

type Axis = readonly ["x", "w"] | readonly ["y", "h"];

function mergeAlong(boxes: readonly Box[], [at, length]: Axis, [side, width]: Axis): Box[] {
  const merged: Box[] = [];
  for (const box of boxes.toSorted((a, b) => a[side] - b[side] || a[width] - b[width] || a[at] - b[at])) {
    const last = merged.at(-1);
    if (last?.[side] === box[side] && last[width] === box[width] && box[at] <= last[at] + last[length]) {
      last[length] = Math.max(last[length], box[at] + box[length] - last[at]);
    } else merged.push({ ...box });
  }
  return merged;
}
