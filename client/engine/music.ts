import * as Phaser from "phaser";
import { contentUrl } from "../ui/content-url.ts";

const VOLUME = 0.35;

/** One looping tune at a time. It outlives scenes, and loads only when it is first wanted. */
export class Music {
  #wanted: string | null = null;
  #playing: Phaser.Sound.BaseSound | null = null;

  play(scene: Phaser.Scene, name: string | null): void {
    if (name === this.#wanted && this.#playing) return;
    this.stop();
    this.#wanted = name;
    if (name === null) return;
    const start = (): void => {
      if (this.#wanted !== name || this.#playing || !scene.game.cache.audio.exists(name)) return;
      this.#playing = scene.game.sound.add(name, { loop: true, volume: VOLUME });
      this.#playing.play();
    };
    if (scene.cache.audio.exists(name)) start();
    else
      scene.load
        .audio(name, contentUrl(`Sounds/${name}.wav`))
        .once(Phaser.Loader.Events.COMPLETE, start)
        .start();
  }

  stop(): void {
    this.#wanted = null;
    this.#playing?.destroy();
    this.#playing = null;
  }
}
