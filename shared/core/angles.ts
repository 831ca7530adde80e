// Engines round `Math.sin` and its kin differently. These use only + − × ÷ and the square root, which all round alike.
const TAU = 2 * Math.PI;
/** Enough terms of either series for the last digits of a double. */
const TERMS = 14;

/** The cosine and the sine of an angle in radians. */
export function direction(angle: number): { x: number; y: number } {
  const near = angle - TAU * Math.round(angle / TAU);
  let [x, y, term] = [0, 0, 1];
  for (let n = 0; n < 2 * TERMS; n += 2) {
    x += term;
    term *= near / (n + 1);
    y += term;
    term *= -near / (n + 2);
  }
  return { x, y };
}

/** The sine of an angle in radians, alike in every engine, as that of `Math` is not. */
export function sin(angle: number): number {
  return direction(angle).y;
}

/** The cosine of an angle in radians, alike in every engine, as that of `Math` is not. */
export function cos(angle: number): number {
  return direction(angle).x;
}

/** The length of a vector. */
export function hypot(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** The angle of a vector, from −π to π, and 0 for one of no length. */
export function atan2(y: number, x: number): number {
  const [across, up] = [Math.abs(x), Math.abs(y)];
  if (across === 0 && up === 0) return 0;
  const acute = up <= across ? atan(up / across) : Math.PI / 2 - atan(across / up);
  const upper = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? -upper : upper;
}

/** For a tangent from 0 to 1. The series is quick for a quarter of the angle. */
function atan(tangent: number): number {
  const halved = (t: number): number => t / (1 + Math.sqrt(1 + t * t));
  const small = halved(halved(tangent));
  let [sum, power] = [0, small];
  for (let n = 1; n < 2 * TERMS; n += 2) {
    sum += power / n;
    power *= -small * small;
  }
  return 4 * sum;
}
