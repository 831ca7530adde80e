// WebKit and Firefox as Debian ships them, which Playwright cannot drive. Each gives `goto`, `evaluate` and `click`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { globSync } from "node:fs";
import { expect } from "@playwright/test";
import { launch } from "puppeteer-core";
import { freePort } from "../../server/testing/ports.ts";
import { findProgram } from "../../server/testing/programs.ts";

function run(scratch, name, flags, options) {
  const child = spawn(findProgram(name), flags, { stdio: "ignore", ...options });
  const closed = once(child, "close");
  scratch.defer(() => (child.kill(), closed));
  return child;
}

/** Neither has WebGL without a screen. Gives the environment of a program that draws on it. */
async function screen(scratch) {
  const flags = ["-displayfd", "3", "-screen", "0", "1280x800x24", "-nolisten", "tcp"];
  const server = run(scratch, "Xvfb", flags, { stdio: ["ignore", "ignore", "ignore", "pipe"] });
  const [number] = await once(server.stdio[3], "data");
  return { ...process.env, DISPLAY: `:${String(number).trim()}`, HOME: scratch.folder() };
}

export async function openFirefox(scratch) {
  const browser = await launch({
    browser: "firefox",
    executablePath: findProgram("firefox-esr"),
    headless: false,
    env: await screen(scratch),
    defaultViewport: { width: 1100, height: 640 },
    // Whatever Firefox itself would ask of the outside goes to a closed port on this machine.
    extraPrefsFirefox: {
      "network.proxy.type": 1,
      "network.proxy.socks": "127.0.0.1",
      "network.proxy.socks_port": await freePort(),
      "network.proxy.socks5_remote_dns": true,
      "network.proxy.failover_direct": false,
    },
  });
  scratch.defer(() => browser.close());
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (script, argument) => page.evaluate(script, argument),
    click: ({ x, y }) => page.mouse.click(x, y),
    screenshot: async () => Buffer.from(await page.screenshot()),
  };
}

export async function openWebKit(scratch) {
  const port = await freePort();
  run(scratch, "WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], { env: await screen(scratch) });
  const ask = async (method, path, body) => {
    const reply = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  await expect(() => ask("GET", "status")).toPass();

  const [binary] = globSync("/usr/lib/*/webkit2gtk-*/MiniBrowser");
  const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": { binary, args: ["--automation"] } } };
  const { sessionId } = await ask("POST", "session", { capabilities });
  scratch.defer(() => ask("DELETE", `session/${sessionId}`));
  const tell = (path, body) => ask("POST", `session/${sessionId}/${path}`, body);
  await tell("window/rect", { x: 0, y: 0, width: 1100, height: 720 });
  return {
    goto: (url) => tell("url", { url }),
    evaluate: (script, argument = null) =>
      tell("execute/sync", { script: `return (${script})(arguments[0])`, args: [argument] }),
    click({ x, y }) {
      const actions = [
        { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ];
      return tell("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    screenshot: async () => Buffer.from(await ask("GET", `session/${sessionId}/screenshot`), "base64"),
  };
}
