// index.html has a note for browsers that are too old. base.css shows it where this code could not even be read.
const note = document.querySelector("#too-old") as HTMLElement;

/** Among the last of what the page uses to have come to each engine. */
const NEEDED: [owner: object, name: string][] = [
  [Array.prototype, "toSorted"],
  [Array.prototype, "findLast"],
  [AbortSignal, "timeout"],
  [Intl, "Segmenter"],
  [globalThis, "structuredClone"],
];

export const isTooOld = NEEDED.some(([owner, name]) => !Reflect.get(owner, name)) || note.offsetHeight > 0;

if (isTooOld) note.style.display = "block";
else note.remove();
