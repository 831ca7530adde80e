import { effect, signal, untracked } from "@preact/signals";
import type { Figure } from "../../../shared/scenes/cast.ts";
import { middleOf, moved, type Point } from "../../../shared/scenes/shapes.ts";
import { Controls } from "../../engine/scenes/controls.ts";
import { LiveScene } from "../../engine/scenes/live-scene.ts";
import { showScene } from "../../engine/stage.ts";
import { api, goTo } from "../../ui/host.ts";
import { notify, notifyFailure } from "../../ui/notice.tsx";
import { saved } from "../../ui/saved.ts";
import { commonsUrl } from "./address.ts";
import { Chat } from "./chat.ts";
import { Company } from "./company.ts";
import { entranceAt, type Interest, interestAt, interestsNear, middleOfInterest } from "./interest.ts";
import { type Action, bindings } from "./keys.ts";
import { Steering } from "./steering.ts";
import { type Heard, Stroll } from "./stroll.ts";
import { sitDown } from "./table.ts";
import type { Visit } from "./visit.ts";

const MOST_KNOCKS = 3;

export const ownLook = saved("look", -1);

/** The Commons as one player has it: the link, the scene, the controls, and what they are in the middle of. */
export class Commons {
  readonly stroll: Stroll;
  readonly chat: Chat;
  readonly scene: LiveScene;
  readonly company: Company;
  /** The visit whose scene is on the screen. */
  readonly shown = signal<Visit | null>(null);
  readonly interest = signal<Interest | undefined>(undefined);
  readonly talk = signal<{ figure: Figure; page: number } | null>(null);
  readonly notice = signal<"leaderboards" | "islands" | null>(null);
  readonly isSitting = signal(false);
  onChat: () => void = () => {};
  readonly #name: string;
  #steering: Steering | undefined;
  #time = 0;
  #knocks = 0;
  /** A knock waits until the server has seen the walker reach the door. */
  #wantsToKnock = false;

  constructor(name: string) {
    if (!(ownLook.value >= 0)) ownLook.set(Math.floor(Math.random() * 256));
    this.#name = name;
    this.stroll = new Stroll(api, () => ({ name, look: ownLook.value }));
    this.stroll.onHeard = (message) => this.#hear(message);
    this.chat = new Chat(this.stroll);
    this.scene = new LiveScene({
      seed: () => this.stroll.visit.peek()?.state.seed ?? "",
      time: () => (this.#time = this.shown.peek()?.time ?? this.#time),
    });
    this.company = new Company(this.scene);
  }

  /** Returns the function that stops it. */
  start(element: HTMLElement, wanted: URLSearchParams): () => void {
    const { camera } = this.scene;
    const controls = new Controls<Action>(element, camera, bindings());
    const steering = (this.#steering = new Steering(controls));
    controls.onPress = (action) => this.#press(action);
    controls.onPoint = (point) => this.#point(point);
    camera.mostZoom = 8;
    const stops = [
      showScene(element, this.scene),
      effect(() => void (controls.bindings = bindings())),
      effect(() => {
        const [visit, content] = [this.stroll.visit.value, this.stroll.content.value];
        untracked(() => (visit && content ? void this.scene.show(content) : this.#leaveScene()));
      }),
      this.scene.on("changed", () => this.#enterScene()),
      this.scene.on("frame", () => {
        controls.poll();
        const visit = this.shown.peek();
        if (visit) this.#frame(visit, steering);
      }),
      () => controls.stop(),
      () => this.stroll.stop(),
    ];
    this.stroll.go(wanted.get("scene") ?? undefined, wanted.get("at") === "start");
    return () => stops.forEach((stop) => stop());
  }

  use(interest = this.talk.peek()?.figure ?? this.interest.peek()): void {
    if (!interest) return;
    if ("sprite" in interest) {
      const talk = this.talk.peek();
      const page = talk?.figure === interest ? talk.page + 1 : 0;
      this.talk.value = page < interest.sprite.dialog.length ? { figure: interest, page } : null;
    } else if (interest.kind === "notice") {
      this.notice.value = interest.page;
    } else if (!this.isSitting.peek()) {
      this.isSitting.value = this.#wantsToKnock = true;
      this.#knocks = 0;
    }
  }

  wear(look: number): void {
    ownLook.set(look);
    this.stroll.send("look", { look });
  }

  #leaveScene(): void {
    this.shown.value = this.talk.value = null;
    this.interest.value = undefined;
    this.isSitting.value = this.#wantsToKnock = false;
    this.#steering?.halt();
    this.chat.cutOff();
    this.company.clear();
  }

  #enterScene(): void {
    const visit = this.stroll.visit.peek();
    if (!visit || visit.content !== this.scene.content) return;
    this.company.clear();
    this.scene.camera.leastZoom = Math.min(1, 120 / visit.content.scene.view);
    this.scene.camera.follow(() => {
      const [{ x, y }, { w, h }] = [visit.placeOf(visit.id), visit.content.assets.boxOf(visit.ground.player)];
      // From the sprite's own whole pixel, or it would tremble against the screen.
      return middleOf({ x: Math.round(x), y: Math.round(y), w, h });
    });
    visit.steer = (at) => (!this.#isBusy && this.#steering?.push(visit.ground, at)) || { x: 0, y: 0 };
    this.shown.value = visit;
  }

  get #isBusy(): boolean {
    return this.isSitting.peek() || this.notice.peek() !== null;
  }

  #frame(visit: Visit, steering: Steering): void {
    visit.frame(steering.isPushing && !this.#isBusy);
    this.company.sync(visit);
    const near = this.#near(visit);
    this.interest.value = near[0];
    const talk = this.talk.peek();
    // Somebody with a role walks on, and is heard out unless the player goes too.
    if (talk && steering.isPushing && !near.includes(talk.figure)) this.talk.value = null;
    if (this.#wantsToKnock && visit.isSettled) {
      this.#wantsToKnock = false;
      this.stroll.send("knock", {});
    }
  }

  #near(visit: Visit): Interest[] {
    return interestsNear(this.scene, moved(visit.ground.feet, visit.at));
  }

  #press(action: Action): void {
    if (action === "use") this.use();
    else if (action === "chat") this.onChat();
    else if (action === "zoomIn" || action === "zoomOut")
      this.scene.camera.zoomStep(action === "zoomIn" ? 1 : -1);
  }

  /** A tap sends the player there. On something that can be used, they use it once they are near. */
  #point(point: Point): void {
    const visit = this.shown.peek();
    if (!visit) return;
    const interest = interestAt(this.scene, point);
    const arrive = (): boolean => {
      if (!interest || !this.#near(visit).includes(interest)) return false;
      this.use(interest);
      return true;
    };
    if (arrive()) return this.#steering?.halt();
    this.#steering?.send(
      visit.ground,
      visit.at,
      interest ? middleOfInterest(this.scene, interest) : (entranceAt(this.scene, point) ?? point),
      arrive,
    );
  }

  #hear(message: Heard): void {
    this.chat.hear(message);
    if (message.type === "refused") {
      this.isSitting.value = false;
      notify(message.body.message);
    } else if (message.type === "table") {
      this.#sit(message.body.code).catch((error: unknown) => {
        this.isSitting.value = false;
        notifyFailure(error);
      });
    }
  }

  async #sit(code: string): Promise<void> {
    if (await sitDown(code, this.#name))
      return goTo(code, { url: commonsUrl(), label: "Back to the Commons" });
    if (++this.#knocks < MOST_KNOCKS) return this.stroll.send("knock", { over: code });
    this.isSitting.value = false;
    notify("That table filled up. Try it again.");
  }
}
