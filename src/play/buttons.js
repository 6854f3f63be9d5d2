// The console's buttons, from keys, fingers and gamepads.

/**
 * @typedef {object} Button
 * @property {number} id Its number in libretro.
 * @property {string[]} keys The places of its keys, whatever the layout prints on them.
 * @property {number[]} pad Its buttons on a standard gamepad.
 * @property {[number, number]} [way] Where it lies on the cross or a stick: right, and down.
 */

/** @type {Record<string, Button>} */
const buttons = {
  a: { id: 8, keys: ["KeyX"], pad: [0, 3] },
  b: { id: 0, keys: ["KeyZ"], pad: [1, 2] },
  select: { id: 2, keys: ["Space", "Backspace"], pad: [8] },
  start: { id: 3, keys: ["Enter", "NumpadEnter"], pad: [9] },
  up: { id: 4, keys: ["ArrowUp"], pad: [12], way: [0, -1] },
  down: { id: 5, keys: ["ArrowDown"], pad: [13], way: [0, 1] },
  left: { id: 6, keys: ["ArrowLeft"], pad: [14], way: [-1, 0] },
  right: { id: 7, keys: ["ArrowRight"], pad: [15], way: [1, 0] },
};

/**
 * The directions that a lean presses. Each of the eight ways has an eighth of the circle.
 * @param {number} x
 * @param {number} y
 * @param {number} deadZone A shorter lean presses nothing.
 */
function directionsAt(x, y, deadZone) {
  const length = Math.hypot(x, y);
  return Object.keys(buttons).filter((name) => {
    const way = buttons[name].way;
    return way && length > deadZone && way[0] * x + way[1] * y > length * Math.sin(Math.PI / 8);
  });
}

/** @param {Gamepad} pad */
function pressedOn(pad) {
  const pressed = Object.keys(buttons).filter((name) => buttons[name].pad.some((i) => pad.buttons[i]?.pressed));
  return [...pressed, ...directionsAt(pad.axes[0], pad.axes[1], 0.5)];
}

/**
 * @param {PointerEvent} event
 * @param {Element | null} cross If the finger came down on it. It then steers, even when it slips over the edge.
 */
function pressedBy(event, cross) {
  if (!cross) {
    const name = document.elementFromPoint(event.clientX, event.clientY)?.getAttribute("data-button");
    return name ? [name] : [];
  }
  const { x, y, width, height } = cross.getBoundingClientRect();
  return directionsAt(event.clientX - x - width / 2, event.clientY - y - height / 2, width / 10);
}

/**
 * Shows what this keyboard prints on the key in a place.
 * @param {string} code
 * @param {string} letter
 */
function labelKey(code, letter) {
  if (letter.length !== 1) return;
  for (const key of document.querySelectorAll("kbd")) {
    if (key.dataset.code === code) key.textContent = letter.toUpperCase();
  }
}

/** Only some browsers tell the layout before a key is pressed, and not in another site's frame. */
export async function labelKeys() {
  addEventListener("keydown", (event) => labelKey(event.code, event.key));
  /** @type {Navigator & { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } }} */
  const { keyboard } = navigator;
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  layout?.forEach((letter, code) => labelKey(code, letter));
}

/**
 * @param {(id: number, down: boolean) => void} press Is given each change of the buttons.
 * @param {(callback: () => void) => void} nextRefresh
 */
export function listenToButtons(press, nextRefresh) {
  /** @type {Map<string | number, string[]>} What each key and finger holds. */
  const holders = new Map();
  /** @type {Map<number, Element | null>} */
  const crossOfFinger = new Map();
  /** @type {Record<string, number>} A tap may be shorter than a frame, so a button stays down for a moment. */
  const heldUntil = {};
  const hold = (/** @type {string | number} */ holder, /** @type {string[]} */ names) => {
    holders.set(holder, names);
    for (const name of names) heldUntil[name] = performance.now() + 50;
  };

  addEventListener("keydown", (event) => {
    const name = Object.keys(buttons).find((each) => buttons[each].keys.includes(event.code));
    if (!name || event.ctrlKey || event.metaKey || event.altKey) return;
    if (name === "start" && event.target instanceof HTMLAnchorElement) return;
    event.preventDefault();
    hold(event.code, [name]);
  });
  addEventListener("keyup", (event) => holders.delete(event.code));
  for (const away of ["blur", "pagehide"]) addEventListener(away, () => holders.clear());

  const touch = (/** @type {PointerEvent} */ event) =>
    hold(event.pointerId, pressedBy(event, crossOfFinger.get(event.pointerId) ?? null));
  addEventListener("pointerdown", (event) => {
    if (!(event.target instanceof Element) || !event.target.closest(".console")) return;
    crossOfFinger.set(event.pointerId, event.target.closest(".cross"));
    touch(event);
  });
  addEventListener("pointermove", (event) => holders.has(event.pointerId) && touch(event));
  addEventListener("pointerup", (event) => holders.delete(event.pointerId));
  addEventListener("pointercancel", (event) => holders.delete(event.pointerId));
  document.querySelector(".console")?.addEventListener("contextmenu", (event) => event.preventDefault());

  const held = new Set();
  (function poll() {
    nextRefresh(poll);
    const pads = [...(navigator.getGamepads?.() ?? [])];
    const pressed = [...holders.values(), ...pads.map((pad) => pad ? pressedOn(pad) : [])].flat();
    for (const [name, button] of Object.entries(buttons)) {
      const down = pressed.includes(name) || performance.now() < heldUntil[name];
      if (down === held.has(name)) continue;
      held[down ? "add" : "delete"](name);
      document.querySelector(`[data-button=${name}]`)?.classList.toggle("held", down);
      press(button.id, down);
    }
  })();
}
