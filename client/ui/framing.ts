/** The canvas's size in device pixels, and how many of those make a CSS pixel. */
export interface StageSize {
  width: number;
  height: number;
  ratio: number;
}

/** Where a picture is on the canvas, in device pixels: all that the DOM over it needs to know. */
export interface Framing {
  x: number;
  y: number;
  zoom: number;
  stage: StageSize;
}
