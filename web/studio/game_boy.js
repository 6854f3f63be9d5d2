import { heldButtons } from "./controls.js";
import createGambatte from "./gambatte.js";

const width = 160, height = 144;
const frameTime = 1000 * 70224 / 4194304;

/** @type {Set<GameBoy>} */
const switchedOn = new Set();

/** Plays a ROM on a canvas, for as long as that can be seen. */
export class GameBoy {
  #canvas;
  #core = createGambatte({ print() {} });
  #picture = new ImageData(width, height);
  /** @type {{core: import("./gambatte.js").Gambatte, lcd: Uint32Array} | undefined} */
  #game;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = Object.assign(canvas, { width, height });
  }

  /** @param {Built} built */
  async play({ bytes: { rom, lcd } }) {
    const core = await this.#core;
    const address = core._new_cartridge(rom.length);
    core.HEAPU8.set(rom, address);
    if (!core._switch_on()) throw new Error("the emulator refuses this ROM");
    this.#game = { core, lcd: new Uint32Array(lcd.buffer) };
    // Past the blank screen with which a ROM starts.
    this.run(20, 0);
    switchedOn.add(this);
  }

  switchOff() {
    switchedOn.delete(this);
    this.#canvas.getContext("2d")?.clearRect(0, 0, width, height);
  }

  get isSeen() {
    return this.#canvas.offsetParent !== null;
  }

  /**
   * @param {number} frames
   * @param {number} buttons
   */
  run(frames, buttons) {
    if (!this.#game) return;
    const { core, lcd } = this.#game;
    let screen = 0;
    for (let frame = 0; frame < frames; ++frame) screen = core._run_frame(buttons) / 2;
    const pixels = new Uint32Array(this.#picture.data.buffer), colors = core.HEAPU16;
    for (let index = 0; index < pixels.length; ++index) pixels[index] = lcd[colors[screen + index]];
    this.#canvas.getContext("2d")?.putImageData(this.#picture, 0, 0);
  }
}

// The console keeps its own rate on a display of any rate. On a slow computer it slows down, and does not catch up.
let emulatedTime = 0;
requestAnimationFrame(function refresh(now) {
  requestAnimationFrame(refresh);
  emulatedTime = Math.max(emulatedTime, now - 3 * frameTime);
  const frames = Math.round((now - emulatedTime) / frameTime);
  if (frames < 1) return;
  emulatedTime += frames * frameTime;
  for (const gameBoy of switchedOn) if (gameBoy.isSeen) gameBoy.run(frames, heldButtons);
});
