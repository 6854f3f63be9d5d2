// The Game Boy's buttons, which are read as on the play page.
import { labelKeys, listenToButtons } from "./buttons.js";
import { byId, capitalised, make } from "./dom.js";

// The numbers in libretro of A, B, Select, Start, Right, Left, Up and Down: the order of Gambatte's bits.
const idsByBit = [8, 0, 2, 3, 7, 6, 4, 5];
/** @type {Record<string, string>} */
const keyNames = { a: "X", b: "Z", select: "Space", start: "Enter", right: "→", left: "←", up: "↑", down: "↓" };

export let heldButtons = 0;

listenToButtons((id, isDown) => {
  const bit = 1 << idsByBit.indexOf(id);
  heldButtons = isDown ? heldButtons | bit : heldButtons & ~bit;
}, (poll) => requestAnimationFrame(poll));

// Keys get as far as that only from a screen, so that the rest of the page still works by keyboard.
document.addEventListener("keydown", (event) => {
  if (event.target !== byId("screen") && event.target !== byId("engine-cards")) event.stopPropagation();
});

/** @param {string} button */
function keyFor(button) {
  const key = make("kbd", { title: capitalised(button) }, keyNames[button]);
  key.dataset.code = `Key${keyNames[button]}`;
  return key;
}

/** @param {Built["controls"]} controls */
export function listControls(controls) {
  byId("controls").replaceChildren(...controls.flatMap(({ held, buttons, action }) => [
    make("dt", {}, ...held.map(keyFor), held.length > 0 ? "+" : "", ...buttons.map(keyFor)),
    make("dd", {}, action),
  ]));
  labelKeys();
}
