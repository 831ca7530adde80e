// Without a graphics card, drawing costs more than all else that a test does.

/** An init script. Gives the page ten frames a second, as a slow device would. Playwright's own waits keep the full rate. */
export function slowFrames() {
  const FRAME_MS = 100;
  const request = window.requestAnimationFrame;
  const waiting = new Map();
  let requests = 0;
  let lastAt = -Infinity;
  let isComing = false;
  const frame = (time) => {
    lastAt = time;
    isComing = false;
    for (const [id, run] of Array.from(waiting)) {
      try {
        if (waiting.delete(id)) run(time);
      } catch (error) {
        reportError(error);
      }
    }
  };
  window.requestAnimationFrame = (run) => {
    if (!isComing) setTimeout(() => request(frame), lastAt + FRAME_MS - performance.now());
    isComing = true;
    waiting.set(++requests, run);
    return requests;
  };
  window.cancelAnimationFrame = (id) => void waiting.delete(id);
}

/**
 * An init script. Leaves WebGL canvases blank until `window.isPainted` is set. All the page's code still runs, down to its
 * textures, shaders and buffers.
 */
export function skipPainting() {
  const calls = ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"];
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const call of calls.filter((name) => name in prototype)) {
      const real = prototype[call];
      prototype[call] = function (...args) {
        if (window.isPainted) real.apply(this, args);
      };
    }
  }
}

/** Resolves once what has changed on the page so far is laid out and drawn. */
export function drawn(page) {
  return page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );
}
