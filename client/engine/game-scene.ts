import type { Needs } from "../../shared/scenes/assets.ts";
import type { Box } from "../../shared/scenes/shapes.ts";
import type { Session } from "../net/session.ts";
import { api } from "../ui/host.ts";
import type { ViewProps } from "../ui/room/room-props.ts";
import { fetchArena } from "./scenes/arena-content.ts";
import { fetchAssets, fetchScene, watchContent } from "./scenes/content.ts";
import { LiveScene } from "./scenes/live-scene.ts";
import type { StageSize } from "../ui/framing.ts";

const REST_MS = 62;
const RETRY_MS = 2000;

/** A scene of the content tree, and what the game brings on to it, all by name. */
export interface SceneSetup extends Needs {
  scene: string;
  /** The part that every screen shows. Without it the camera is the game's to move. */
  frame?: Box;
  /** The match's plan of an arena. If the scene has gone, has other walls by now or has no ground, the plan is drawn. */
  plan?: string;
}

/** The scene of a match. It loads its content, again when a file changes, and follows the session's view. */
export abstract class GameScene<View, ViewEvent> extends LiveScene {
  readonly session: Session<View, ViewEvent>;
  abstract readonly setup: SceneSetup;

  constructor({ session, facts }: ViewProps<View, ViewEvent>) {
    super({
      seed: () => facts.commitment,
      time: () => performance.timeOrigin + performance.now(),
      restMs: session.isRealtime ? undefined : REST_MS,
    });
    this.session = session;
  }

  /** Makes the picture match the view. Called once the scene is on show and after every change, or in a real-time game for every frame. */
  abstract arrange(view: View): void;

  /** Animates an event that the view has just taken. A player who was away gets `arrange` alone. */
  abstract perform(event: ViewEvent, seq: number): void;

  override create(): void {
    super.create();
    const { session } = this;
    const stopListening = session.listen({
      snapshot: () => this.#arrange(),
      event: (event, seq) => {
        this.#arrange();
        if (this.content && !document.hidden) this.perform(event, seq);
      },
    });
    if (session.isRealtime) this.on("frame", () => this.#arrange());
    const stopWatching = watchContent(api, () => void this.#load());
    this.events.once("shutdown", () => (stopListening(), stopWatching()));
    void this.#load();
  }

  override resized(stage: StageSize): void {
    this.camera.stage = stage;
    this.#aim();
    super.resized(stage);
  }

  async #load(): Promise<void> {
    const { scene, frame: _frame, plan, ...needs } = this.setup;
    const fetching = plan === undefined ? fetchScene(api, scene) : fetchArena(api, scene, plan);
    const loaded = await Promise.all([fetching, fetchAssets(api, needs)]).catch((error: Error) =>
      console.warn(`The scene "${scene}" has not loaded: ${error.message}`),
    );
    if (!this.sys.isActive()) return;
    if (!loaded) return void setTimeout(() => void this.#load(), RETRY_MS);
    const [content, assets] = loaded;
    content.assets.add(assets);
    await this.show(content);
    this.#aim();
    this.#arrange();
  }

  #arrange(): void {
    if (!this.content) return;
    this.arrange(this.session.picture());
    this.wake();
  }

  #aim(): void {
    const { frame } = this.setup;
    if (!frame) return;
    const { width, height, ratio } = this.camera.stage;
    this.camera.zoomTo(Math.max(1, Math.floor(Math.min(width / frame.w, height / frame.h))) / ratio);
    this.camera.lookAt({ x: frame.x + frame.w / 2, y: frame.y + frame.h / 2 });
  }
}
