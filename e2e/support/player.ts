import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { expect } from "@playwright/test";
import { DOUBLE_TAP_MS } from "../../client/ui/double-taps.ts";
import { call, HttpRoom } from "../../server/testing/http.ts";
import { drawn } from "./screen.ts";

/** What Chromium itself logs when the host is down or says no. */
const NETWORK_NOISE = /Failed to load resource|WebSocket connection to/;

/** Somebody at a browser, who uses the page only as a person can. */
export class Player {
  errors = [];
  hosts = new Set();
  expectsNetworkErrors = false;
  #isTapOver;

  constructor(name, page, isTouch) {
    Object.assign(this, { name, page, isTouch });
    const note = (url) => /^(?:http|ws)/.test(url) && this.hosts.add(new URL(url).host);
    page.on("request", (request) => note(request.url()));
    page.on("websocket", (socket) => note(socket.url()));
    page.on("pageerror", (error) => this.errors.push(error.stack));
    page.on("console", (message) => {
      const isExcused = this.expectsNetworkErrors && NETWORK_NOISE.test(message.text());
      if (message.type() === "error" && !isExcused) this.errors.push(message.text());
    });
  }

  /** Two taps in a row are as far apart as a person's, who means two things by them. */
  async use(locator) {
    if (!this.isTouch) return locator.click();
    await this.#isTapOver;
    await locator.tap();
    this.#isTapOver = setTimeout(DOUBLE_TAP_MS);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  press(name) {
    return this.use(this.button(name));
  }

  /** Presses a button that asks first, and says yes. */
  async confirm(name, yes) {
    await this.press(name);
    await this.press(yes);
  }

  /** Twice on one spot, whatever comes to lie there. */
  async doubleTap(locator) {
    await expect(locator).toBeVisible();
    await locator.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await locator.boundingBox();
    const at = [x + width / 2, y + height / 2];
    if (!this.isTouch) return this.page.mouse.dblclick(...at, { delay: 50 });
    await this.#isTapOver;
    const cdp = await this.page.context().newCDPSession(this.page);
    // The events carry their own times, so the taps are 150 ms apart however slow the page is.
    const began = Date.now() / 1000;
    for (const [i, type] of ["touchStart", "touchEnd", "touchStart", "touchEnd"].entries()) {
      const touchPoints = type === "touchStart" ? [{ x: at[0], y: at[1] }] : [];
      if (i === 2) await drawn(this.page);
      await cdp.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: began + i * 0.075 });
    }
    await cdp.detach();
    this.#isTapOver = setTimeout(DOUBLE_TAP_MS);
  }

  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle((texts) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  sees(text) {
    return expect(this.page.getByText(text).filter({ visible: true }).first()).toBeInViewport();
  }

  async arrive(url) {
    await this.page.goto(url);
    await this.page.getByLabel("Your name").fill(this.name);
  }

  /** Returns the invite link. */
  async makeRoom(url, game = "Minesweeper") {
    await this.arrive(url);
    await this.press(`Make a room for ${game}`);
    return this.page.getByLabel("Invite link").inputValue();
  }

  async join(link) {
    if (link) await this.page.goto(link);
    await expect(this.button("Join the game")).toBeVisible();
    await this.page.getByLabel("Your name").fill(this.name);
    await this.press("Join the game");
    await this.isOnline();
  }

  async isOnline() {
    await expect(this.page.locator(".room")).toHaveAttribute("data-status", "online");
  }

  async setUp(group, fields) {
    await this.use(this.page.getByText(group, { exact: true }));
    for (const [label, value] of Object.entries(fields)) {
      await this.page.getByLabel(new RegExp(`^${label}(?! file)`)).fill(String(value));
    }
  }

  async say(text) {
    await this.page.getByLabel("Message").fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** The room and the token that the page keeps. */
  async keptSeat() {
    return (await this.page.evaluate(() => JSON.parse(localStorage.getItem("parea.seats"))))[0];
  }

  /** The room that the page is in, for playing its seat over HTTP. */
  async httpRoom(host, seat = 0) {
    const { code, token } = await this.keptSeat();
    const room = new HttpRoom(host.url, code);
    room.tokens[seat] = token;
    return room;
  }

  /** A short cut through the dull part of a match. */
  async actOverHttp(host, action) {
    this.kept ??= await this.keptSeat();
    const body = { id: randomUUID(), action };
    return call(host.url, "POST", `api/matches/${this.kept.code}/actions`, { body, token: this.kept.token });
  }

  /** Call before the first page loads. */
  async countResources() {
    await this.page.addInitScript(() => {
      window.textures = 0;
      for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
        for (const [method, change] of Object.entries({ createTexture: 1, deleteTexture: -1 })) {
          const real = prototype[method];
          prototype[method] = function (...args) {
            window.textures += change;
            return real.apply(this, args);
          };
        }
      }
    });
  }

  async resources() {
    const cdp = await this.page.context().newCDPSession(this.page);
    await cdp.send("HeapProfiler.collectGarbage");
    const { jsEventListeners: listeners, nodes } = await cdp.send("Memory.getDOMCounters");
    const { usedSize: heapBytes } = await cdp.send("Runtime.getHeapUsage");
    await cdp.detach();
    return { listeners, nodes, heapBytes, textures: await this.page.evaluate(() => window.textures) };
  }

  /**
   * Real touch input, by way of the browser's own protocol. Each step is the places of all fingers. Fingers do
   * not wait for a slow page, so neither do the steps.
   */
  async touch(steps, beforeLifting = async () => {}) {
    const cdp = await this.page.context().newCDPSession(this.page);
    const send = (type, points) =>
      cdp.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((at, id) => ({ ...at, id })) });
    await Promise.all(steps.map((points, i) => send(i === 0 ? "touchStart" : "touchMove", points)));
    await beforeLifting();
    await send("touchEnd", []);
    await cdp.detach();
  }
}
