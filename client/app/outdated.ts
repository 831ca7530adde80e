/**
 * For when a part of the page's code does not load. An upgraded server has none of the old page's files,
 * not even its first, and then only a reload helps. A server that is merely away leaves the page as it is.
 */
export function reloadIfOutdated(): void {
  const { src } = document.querySelector("script[type=module]") as HTMLScriptElement;
  fetch(src, { method: "HEAD", cache: "no-store" }).then(
    ({ status }) => status === 404 && location.reload(),
    () => {},
  );
}
