// Whose page this is, and what its server has said about itself.
import type { Site } from "../../shared/core/site.ts";

/** Vite's server for Parea's own client says nothing, and has every feature. */
export const site = JSON.parse(document.querySelector("#site")?.textContent ?? "{}") as Partial<Site>;

/** Parea's, or a project's own. */
export const SITE_TITLE = document.title;

/** Names the tab after a page, or without one after the site. */
export function showTitle(page?: string): void {
  document.title = page === undefined || page === SITE_TITLE ? SITE_TITLE : `${page} · ${SITE_TITLE}`;
}
