// The package has no types. These are the parts in use.
declare module "gifenc" {
  interface FrameOptions {
    palette: number[][];
    delay: number;
    transparent: boolean;
    transparentIndex: number;
  }
  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array;
  };
  export function quantize(rgba: Uint8Array, most: number): number[][];
  export function applyPalette(rgba: Uint8Array, palette: number[][]): Uint8Array;
}
