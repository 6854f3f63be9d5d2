// What the page shows of a build: its tabs, progress, failure and summary.
import { listControls } from "./controls.js";
import { byId, capitalised, make } from "./dom.js";
import { GameBoy } from "./game_boy.js";
import { refreshLight, showLight } from "./light_view.js";

const gameBoy = new GameBoy(/** @type {HTMLCanvasElement} */ (byId("screen")));
const tabs = [...byId("tabs").querySelectorAll("button")];

/** Sends "change" when another tab is shown. */
export const tabChanges = new EventTarget();
export let shownTab = "play";

/** @param {string} name */
export function showTab(name) {
  const isNew = name !== shownTab;
  document.body.dataset.tab = shownTab = name;
  for (const tab of tabs) {
    const isShown = tab.value === name;
    Object.assign(tab, { ariaSelected: String(isShown), tabIndex: isShown ? 0 : -1 });
    byId(`${tab.value}-panel`).hidden = !isShown;
  }
  if (!isNew) return;
  refreshLight();
  tabChanges.dispatchEvent(new Event("change"));
}

for (const tab of tabs) {
  tab.addEventListener("click", () => showTab(tab.value));
  tab.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key], offered = tabs.filter((each) => each.offsetParent !== null);
    const next = step && offered.at((offered.indexOf(tab) + step) % offered.length);
    if (!next) return;
    next.focus();
    next.click();
  });
}

/** @param {"empty" | "building" | "built" | "failed" | "stopped"} state */
export function showState(state) {
  document.body.dataset.state = state;
  byId("status").textContent = { empty: "", building: "Building", built: "Built", failed: "Not built", stopped: "Stopped" }[state];
  byId("progress").removeAttribute("value");
  if (state !== "failed") byId("failure").hidden = true;
  // What is on offer must be what the settings say.
  if (state === "building") byId("download-buttons").querySelectorAll("button").forEach((button) => (button.disabled = true));
}

/**
 * @param {string} stage
 * @param {number} done
 */
export function showProgress(stage, done) {
  byId("status").textContent = capitalised(stage);
  /** @type {HTMLProgressElement} */ (byId("progress")).value = done;
}

/** @param {Failure} failure */
export function showFailure({ message, help }) {
  byId("failure-message").textContent = message;
  byId("failure-help").textContent = capitalised(help);
  byId("failure").hidden = false;
  byId("failure").scrollIntoView({ block: "nearest" });
}

export function clearStage() {
  gameBoy.switchOff();
  showLight(undefined);
  for (const id of ["summary", "controls", "download-buttons", "plugin-art", "engine-cards", "command"]) byId(id).replaceChildren();
}

/**
 * @param {import("./compiler.js").Compiler} compiler
 * @param {Built} built
 */
export async function showBuilt(compiler, built) {
  byId("summary").replaceChildren(...built.lines.flatMap(([label, text]) => [make("dt", {}, label), make("dd", {}, text)]));
  listControls(built.controls);
  showLight({ compiler, built });
  if (!built.stage) await gameBoy.play(built);
}
