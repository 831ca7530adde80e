import type { Period } from "./load.ts";

const COLOURS = ["#6b6b6b", "#e69f00", "#cc79a7", "#d55e00", "#0072b2", "#009e73"];
const PANEL = { width: 360, height: 260, left: 50, top: 36, gap: 60 };
const RATE_TICKS = [250, 500, 1000, 2000, 4000, 8000, 16_000];
const MS_TICKS = [0.1, 1, 10, 100, 1000];

const along = (value: number, least: number, most: number): number =>
  Math.min(1, Math.max(0, Math.log(value / least) / Math.log(most / least)));

/** Median and p99 against load, on logarithmic axes. */
export function latencyChart(series: { title: string; periods: Period[] }[]): string {
  const { width, height, left, top, gap } = PANEL;
  const text = (x: number, y: number, words: string | number, more = ""): string =>
    `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" ${more}>${words}</text>`;
  const panels = (["median", "p99"] as const).flatMap((measure, panel) => {
    const start = left + panel * (width + gap);
    const x = (rate: number): number => start + width * along(rate, 200, 26_000);
    const y = (ms: number): number => top + height * (1 - along(ms, 0.1, 5000));
    return [
      text(start, top - 14, `Time to another player, ${measure} (ms)`, 'font-weight="bold"'),
      text(start + width / 2, top + height + 36, "Moves a second", 'text-anchor="middle"'),
      ...MS_TICKS.map(
        (ms) =>
          `<path d="M${start} ${y(ms).toFixed(1)}h${width}" stroke="${ms === 100 && panel === 1 ? "#000" : "#ddd"}"/>${text(start - 6, y(ms) + 4, ms, 'text-anchor="end"')}`,
      ),
      ...RATE_TICKS.map((rate) =>
        text(x(rate), top + height + 18, rate.toLocaleString("en"), 'text-anchor="middle"'),
      ),
      ...series.map(({ periods }, i) => {
        const points = periods.map(
          (period) => `${x(period.rate).toFixed(1)},${y(period[measure]).toFixed(1)}`,
        );
        return `<polyline points="${points.join(" ")}" fill="none" stroke="${COLOURS[i]}" stroke-width="2"/>`;
      }),
    ];
  });
  const legend = series.map(
    ({ title }, i) =>
      `<path d="M${left + i * 130} ${top + height + 58}h16" stroke="${COLOURS[i]}" stroke-width="3"/>${text(left + i * 130 + 20, top + height + 62, title)}`,
  );
  const size = `0 0 ${left + 2 * width + gap + 30} ${top + height + 76}`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${size}" font-family="sans-serif" font-size="12">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...panels,
    ...legend,
    "</svg>\n",
  ].join("\n");
}
