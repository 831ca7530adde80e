import { renderUnicodeCompact } from "uqr";

/** What `parea host` prints: where to play, and a QR code for the friends in the room. */
export function hostBanner(title: string, url: string, addresses: string[], data: string): string {
  const lines = ["", `${title} is ready.`, "", `  On this machine:  ${url}`];
  lines.push(...addresses.map((address) => `  For your friends: ${address}`));
  const [best] = addresses;
  if (best === undefined)
    lines.push("", "  Other devices cannot reach it: there is no network, or --bind keeps it local.");
  lines.push("", qrCode(best ?? url), "", `Games are saved in ${data}. Press Ctrl-C to stop.`, "");
  return lines.join("\n");
}

function qrCode(text: string): string {
  // Blocks stand for the light squares, so on a terminal they are made white on black whatever its theme.
  const paint = (line: string): string => (process.stdout.isTTY ? `\u001b[97;40m${line}\u001b[0m` : line);
  return renderUnicodeCompact(text, { border: 2 })
    .split("\n")
    .map((line) => `  ${paint(line)}`)
    .join("\n");
}
