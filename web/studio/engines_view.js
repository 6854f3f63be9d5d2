// Builds the work with each engine in turn, and plays them side by side.
import { Compiler } from "./compiler.js";
import { byId, make } from "./dom.js";
import { failureOf } from "./failure.js";
import { GameBoy } from "./game_boy.js";

/** @param {Built} built */
function describe({ figures: { grade, relit_psnr: psnr, pictures_per_second: rate, frame_share: share, rom_bytes: bytes } }) {
  return [
    psnr && `${grade ?? "error"}: ${Number(psnr).toFixed(1)} dB`,
    rate && `${Number(rate).toFixed(1)} pictures a second`,
    share && `${Math.round(100 * Number(share))}% of a frame`,
    bytes && `${Number(bytes) / 1024} KiB`,
  ].flatMap((text) => (text ? make("li", {}, text) : []));
}

/**
 * @param {Work} work
 * @param {string[]} engines
 * @param {(engine: string) => void} choose
 * @param {AbortSignal} signal Ends the builds and the play.
 */
export async function compareEngines(work, engines, choose, signal) {
  const cards = engines.map((engine) => {
    const canvas = make("canvas", { className: "screen", role: "img", ariaLabel: `The ${engine} engine` });
    const facts = make("ul", {}, make("li", {}, "Waiting"));
    const button = make("button", { ariaLabel: `Use ${engine}`, disabled: true, onclick: () => choose(engine) }, "Use");
    const card = make("figure", {}, canvas, make("figcaption", {}, make("h3", {}, engine), button, facts));
    return { engine, gameBoy: new GameBoy(canvas), facts, button, card };
  });
  byId("engine-cards").replaceChildren(...cards.map(({ card }) => card));
  signal.addEventListener("abort", () => cards.forEach(({ gameBoy }) => gameBoy.switchOff()));

  /** @type {[GameBoy, Built][]} */
  const playing = [];
  for (const { engine, gameBoy, facts, button, card } of cards) {
    const say = (/** @type {string} */ text) => facts.replaceChildren(make("li", {}, text));
    const done = new AbortController();
    try {
      const compiler = Compiler.take(AbortSignal.any([signal, done.signal]), say);
      const trial = { ...work, settings: { ...work.settings, engine } };
      const built = await compiler.build(trial, await compiler.open(trial));
      playing.push([gameBoy, built]);
      // All start again together, so that they show the same light.
      await Promise.all(playing.map(([each, rom]) => each.play(rom)));
      if (signal.aborted) playing.forEach(([each]) => each.switchOff());
      facts.replaceChildren(...describe(built));
      button.disabled = false;
    } catch (error) {
      if (signal.aborted) return;
      const failure = failureOf(error);
      if (failure.isUsage) card.remove();
      say(failure.message);
    } finally {
      done.abort();
    }
  }
}
