import "./rating.css";
import type { JSX } from "preact";
import { changeText } from "./wording.ts";

interface RatingChangeProps {
  rating: number;
  change: number;
  /** Whose it is, where that is not the reader. */
  name?: string;
}

/** What a match did to somebody's rating. */
export function RatingChange({ rating, change, name }: RatingChangeProps): JSX.Element {
  return (
    <span class="rating-change" data-sign={Math.sign(change)}>
      {name === undefined ? "Rating" : <bdi>{name}:</bdi>} <b>{rating}</b>, <em>{changeText(change)}</em>
      .{" "}
    </span>
  );
}
