// Only `parea dev` puts this in the page. Each build's page names other scripts.
const ASK_EVERY_MS = 500;

const scriptOf = (page: Document): string | null | undefined =>
  page.querySelector("script[src]")?.getAttribute("src");

async function ask(): Promise<void> {
  const reply = await fetch(document.baseURI);
  const script = scriptOf(new DOMParser().parseFromString(await reply.text(), "text/html"));
  if (script && script !== scriptOf(document)) location.reload();
}

export function reloadOnEdit(): void {
  setInterval(() => document.hidden || void ask().catch(() => {}), ASK_EVERY_MS);
}
