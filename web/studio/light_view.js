// The exact picture beside the console's, under a light that the user drags.
import { byId } from "./dom.js";

const handle = byId("lamp"), field = byId("light-field");
const slider = /** @type {HTMLInputElement} */ (byId("view"));

/** @typedef {{compiler: import("./compiler.js").Compiler, built: Built}} Source */

/** @type {Source | undefined} */
let source;
/** @type {Point | undefined} Where the user has put it, which holds from one build to the next. */
let movedLight;
let isStale = false, isDrawing = false, refinement = 0;

const light = () => movedLight ?? source?.built.light ?? { x: 0, y: 0 };

/**
 * @param {"exact" | "shown"} name
 * @param {Pictures} pictures
 */
function paint(name, pictures) {
  const { width, height } = pictures[name];
  const canvas = Object.assign(/** @type {HTMLCanvasElement} */ (byId(name)), { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pictures.bytes[name].buffer), width), 0, 0);
}

/**
 * Only one picture is asked for at a time, so a slow one never queues up behind a finger.
 * @param {boolean} draft
 */
async function draw(draft) {
  clearTimeout(refinement);
  isStale = true;
  if (isDrawing || !source || field.offsetParent === null) return;
  const { compiler, built } = source;
  isStale = false;
  isDrawing = true;
  // This fails when a later build has ended the worker.
  const pictures = await compiler.call("pictures", { view: slider.valueAsNumber, light: light(), draft }).catch(() => undefined);
  isDrawing = false;
  if (pictures && source?.built === built) {
    paint("exact", pictures);
    paint("shown", pictures);
  }
  if (isStale) draw(true);
  else if (draft && built.stage) refinement = setTimeout(() => draw(false), 300);
}

export function refreshLight() {
  const { x, y } = light();
  Object.assign(handle.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
  byId("view-number").textContent = `${slider.valueAsNumber + 1} of ${source?.built.views ?? 1}`;
  draw(true);
}

/** @param {Source} [latest] Nothing, when other work is opened. */
export function showLight(latest) {
  source = latest;
  if (!latest) {
    movedLight = undefined;
    slider.value = "0";
    for (const name of ["exact", "shown"]) /** @type {HTMLCanvasElement} */ (byId(name)).width += 0;
  }
  slider.max = String((latest?.built.views ?? 1) - 1);
  byId("views").hidden = (latest?.built.views ?? 0) < 2;
  handle.hidden = byId("light-hint").hidden = !latest?.built.light;
  refreshLight();
}

/** @param {Point} to */
function moveLight({ x, y }) {
  if (handle.hidden) return;
  const within = (/** @type {number} */ value) => Math.max(-1, Math.min(1, value));
  movedLight = { x: within(x), y: within(y) };
  refreshLight();
}

/** @param {PointerEvent} event */
function follow(event) {
  if (!field.hasPointerCapture(event.pointerId)) return;
  const box = field.getBoundingClientRect();
  moveLight({ x: 2 * (event.clientX - box.left) / box.width - 1, y: 1 - 2 * (event.clientY - box.top) / box.height });
}

field.addEventListener("pointerdown", (event) => {
  field.setPointerCapture(event.pointerId);
  follow(event);
});
field.addEventListener("pointermove", follow);
handle.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
  if (!way) return;
  event.preventDefault();
  moveLight({ x: light().x + way[0] / 10, y: light().y + way[1] / 10 });
});
slider.addEventListener("input", refreshLight);
