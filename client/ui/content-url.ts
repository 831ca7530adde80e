/** The address of a file in the content tree, such as `Sprites/tree.png`. */
export function contentUrl(path: string): string {
  return new URL(`content/${path.split("/").map(encodeURIComponent).join("/")}`, document.baseURI).href;
}
