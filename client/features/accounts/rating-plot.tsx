import "./rating.css";
import type { JSX } from "preact";
import { counted } from "../../../shared/core/text.ts";
import type { GameRating } from "../../../shared/features/accounts/protocol.ts";
import { changeText, dayText } from "./wording.ts";

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

/** A game's rating, match by match. It is drawn in shares of its box, so its lines and text keep their size. */
export function RatingPlot({
  title,
  rating,
  matches,
  history,
}: GameRating & { title: string }): JSX.Element | null {
  const [first] = history;
  if (!first) return null;
  const start = first.rating - first.change;
  const values = [start, ...history.map((step) => step.rating)];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const x = (i: number): string => percent(i / history.length);
  const y = (value: number): string => percent(high === low ? 0.5 : (high - value) / (high - low));
  const summary =
    `From ${start} to ${rating} in ${counted(history.length, "match", "matches")} since ${dayText(first.at)}. ` +
    `Lowest ${low}, highest ${high}.`;
  return (
    <figure class="rating-plot">
      <figcaption>
        <span class="grow">
          <strong>{title} rating</strong>
          <small class="soft">{counted(matches, "rated match", "rated matches")}</small>
        </span>
        <b>{rating}</b>
      </figcaption>
      <svg role="img" aria-label={summary}>
        {[...new Set([low, high])].map((value) => (
          <g key={value} class="level">
            <line x1="0" x2="100%" y1={y(value)} y2={y(value)} />
            <text x="-10" y={y(value)}>
              {value}
            </text>
          </g>
        ))}
        {history.map((step, i) => (
          <g key={i} class="step">
            <title>{`${dayText(step.at)}: ${step.rating}, ${changeText(step.change)}`}</title>
            <line x1={x(i)} y1={y(values[i] ?? start)} x2={x(i + 1)} y2={y(step.rating)} />
            <circle cx={x(i + 1)} cy={y(step.rating)} r={i === history.length - 1 ? 5 : 2.5} />
          </g>
        ))}
      </svg>
    </figure>
  );
}
