/** Many files fail together, and a second reload would start the first one over. */
let isReloading = false;

/**
 * For when a part of the page's code does not load. An upgraded server has none of the old page's files,
 * not even its first, and then only a reload helps. A server that is merely away leaves the page as it is.
 */
export function reloadIfOutdated(): void {
  const { src } = document.querySelector("script[type=module]") as HTMLScriptElement;
  fetch(src, { method: "HEAD", cache: "no-store" }).then(reloadIfGone, () => {});
}

function reloadIfGone({ status }: Response): void {
  if (status !== 404 || isReloading) return;
  isReloading = true;
  location.reload();
}
