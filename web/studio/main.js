// Holds the work, and builds it again whenever it changes.
import { Compiler, outputName } from "./compiler.js";
import { byId, make, pickFiles } from "./dom.js";
import { offerDownloads } from "./downloads.js";
import { droppedFiles, pickedFiles, unpacked } from "./drop.js";
import { compareEngines } from "./engines_view.js";
import { Refusal, failureOf } from "./failure.js";
import { gameArt } from "./gb_studio.js";
import { belongTo, inputChoices, withFiles } from "./inputs.js";
import { SettingsForm } from "./settings_form.js";
import * as stage from "./stage.js";
import { keep, keepWork, markBuilding, recall, recallWork, wasKilledBuilding } from "./store.js";

const inputList = /** @type {HTMLSelectElement} */ (byId("input"));
const consoleButtons = [...byId("consoles").querySelectorAll("input")];

/** @type {Work | undefined} */
let work;
/** @type {Blob | undefined} libdragon's boot code, which outlasts any one work. */
let boot;
/** @type {{plan?: Plan, built?: Built, failure?: Failure}} */
let latest = {};
// The build under way, the one whose worker still draws the pictures, and the comparison of engines.
let building = new AbortController(), shown = new AbortController(), comparing = new AbortController();

const form = new SettingsForm({
  change: (name, value) => work && change({ settings: { ...work.settings, [name]: value } }),
  async pickFile(name) {
    const [file] = await pickFiles();
    if (work) change({ files: new Map(work.files).set(file.name, file), settings: { ...work.settings, [name]: file.name } });
  },
});

/** @param {unknown} error */
const showError = (error) => stage.showFailure(failureOf(error));

/** @param {Work} plain */
function withBoot(plain) {
  if (plain.console !== "n64") return plain;
  const ipl3 = boot ? "ipl3.z64" : "";
  return { ...plain, files: boot ? new Map(plain.files).set(ipl3, boot) : plain.files, settings: { ...plain.settings, ipl3 } };
}

/**
 * @param {Plan} plan
 * @param {Work} planned
 */
function showPlan(plan, planned) {
  latest.plan = plan;
  form.show(plan.groups.map((group) => ({ ...group, fields: group.fields.filter(({ name }) => name !== "ipl3") })), planned);
}

async function rebuild() {
  if (!work) return;
  if (building !== shown) building.abort();
  comparing.abort();
  const controller = (building = new AbortController()), { signal } = controller, job = withBoot(work);
  stage.showState("building");
  markBuilding(true);
  const compiler = Compiler.take(signal, stage.showProgress);
  /** @type {Plan | undefined} */
  let plan;
  try {
    plan = await compiler.open(job, latest.built?.stage);
    showPlan(plan, job);
    const built = await compiler.build(job, plan);
    // Whether a model is an object or a scene is known only now.
    if (built.stage !== latest.built?.stage) showPlan(await compiler.open(job, built.stage), job);
    shown.abort();
    shown = controller;
    await stage.showBuilt(compiler, built);
    if (building !== controller) return;
    latest = { plan, built };
    stage.showState("built");
    offerDownloads(job, plan, built, showError);
    if (document.activeElement === document.body) byId("screen").focus({ preventScroll: true });
    compare();
  } catch (error) {
    if (signal.aborted) return;
    controller.abort();
    latest.failure = failureOf(error);
    stage.showState("failed");
    showError(error);
    if (plan) offerDownloads(job, plan, undefined, showError);
  }
  markBuilding(false);
}

function compare() {
  comparing.abort();
  if (!work || stage.shownTab !== "engines" || document.body.dataset.state !== "built") return;
  const choices = latest.plan?.groups.flatMap((group) => group.fields).find(({ name }) => name === "engine")?.choices ?? [];
  comparing = new AbortController();
  compareEngines(work, choices.filter((name) => name !== "auto"), (engine) => {
    stage.showTab("play");
    byId("screen").focus();
    change({ settings: { ...work?.settings, engine } });
  }, comparing.signal);
}

/** @param {Work} next */
function showWork(next) {
  if (next.inputs !== work?.inputs || next.console !== work.console) {
    latest = {};
    stage.clearStage();
    form.show([], next);
    stage.showTab(next.console === "n64" ? "light" : "play");
  }
  work = next;
  document.title = `${outputName(next)} · Lambent Studio`;
  document.body.dataset.console = next.console;
  document.body.toggleAttribute("data-boot", boot !== undefined);
  for (const button of consoleButtons) button.checked = button.value === next.console;
  const chosen = JSON.stringify(next.inputs), choices = inputChoices(next.files);
  if (!choices.some(({ inputs }) => JSON.stringify(inputs) === chosen)) choices.unshift({ label: next.inputs.join(", "), inputs: next.inputs });
  inputList.replaceChildren(...choices.map(({ label, inputs }) => new Option(label, JSON.stringify(inputs))));
  inputList.value = chosen;
}

/** @param {Partial<Work>} changes */
async function change(changes) {
  showWork({ files: new Map(), inputs: [], console: "gbc", settings: {}, ...work, ...changes });
  rebuild();
  byId("not-kept").hidden = await keepWork(work);
}

let opening = new AbortController();

/**
 * @param {FileSet | Promise<FileSet>} given
 * @param {{as?: "new" | "more", console?: ConsoleName}} how Unless `as` says, the files' names decide.
 */
async function open(given, how = {}) {
  opening.abort();
  const controller = (opening = new AbortController());
  try {
    const files = await unpacked(await given, controller.signal);
    if (files.size === 0) throw new Refusal({ message: "there are no files in that", help: "drop a model, images or a Tiled map" });
    if (work && (how.as ? how.as === "more" : belongTo(files, work, latest.failure))) {
      change({ files: withFiles(work, files, latest.failure) });
    } else {
      const { inputs } = inputChoices(files)[0], canStay = !/\.(png|gif|tm[xj])$/i.test(inputs[0]);
      /** @type {Work["settings"]} */
      const settings = gameArt(files).backgrounds.includes(inputs[0]) ? { engine: "lamp" } : {};
      change({ files, inputs, settings, console: how.console ?? (canStay && work ? work.console : "gbc") });
    }
  } catch (error) {
    if (!controller.signal.aborted) showError(error);
  }
  controller.abort();
}

function close() {
  for (const controller of [opening, building, shown, comparing]) controller.abort();
  work = undefined;
  document.title = "Lambent Studio";
  stage.clearStage();
  stage.showState("empty");
  markBuilding(false);
  keepWork(undefined);
  byId("choose-files").focus();
}

/** @param {Blob} [file] */
function setBoot(file) {
  boot = file;
  keep({ boot });
  change({});
}

async function offerExamples() {
  /** @type {{name: string, title: string, text: string, console: ConsoleName}[]} */
  const examples = await (await fetch("examples/list.json")).json();
  const fetched = async (/** @type {string} */ zip) => new Map([[zip, await (await fetch(`examples/${zip}`)).blob()]]);
  byId("examples").replaceChildren(...examples.map(({ name, title, text, console }) => make(
    "button",
    { onclick: () => open(fetched(`${name}.zip`), { as: "new", console }) },
    make("img", { src: `examples/${name}.png`, alt: "" }),
    make("strong", {}, title),
    make("span", {}, text),
  )));
}

/** @type {Record<string, () => unknown>} By the ids of their buttons. */
const actions = {
  "choose-files": async () => open(pickedFiles(await pickFiles({ multiple: true })), { as: "new" }),
  "choose-folder": async () => open(pickedFiles(await pickFiles({ webkitdirectory: true })), { as: "new" }),
  "add-files": async () => open(pickedFiles(await pickFiles({ multiple: true })), { as: "more" }),
  "choose-boot": async () => setBoot(new Blob([await (await pickFiles())[0].slice(0, 64 << 20).arrayBuffer()])),
  "forget-boot": () => setBoot(undefined),
  reset: () => change({ settings: {} }),
  again: rebuild,
  close,
  stop() {
    building.abort();
    markBuilding(false);
    stage.showState("stopped");
  },
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
for (const button of consoleButtons) {
  button.addEventListener("change", () => change({ console: /** @type {ConsoleName} */ (button.value) }));
}
inputList.addEventListener("change", () => {
  const inputs = JSON.parse(inputList.value), { backgrounds, sprites } = gameArt(work?.files ?? new Map());
  const engine = backgrounds.includes(inputs[0]) ? "lamp" : sprites.includes(inputs[0]) ? "sprite" : "";
  change(backgrounds.length > 0 ? { inputs, settings: { ...work?.settings, engine } } : { inputs });
});
stage.tabChanges.addEventListener("change", compare);

addEventListener("pagehide", () => markBuilding(false));
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  open(droppedFiles(event.dataTransfer));
});

offerExamples().catch(showError);
const [savedBoot, savedWork] = await Promise.all([recall("boot"), recallWork()]);
boot = savedBoot;
if (!work) {
  if (savedWork) showWork(savedWork);
  if (savedWork && !wasKilledBuilding()) rebuild();
  else stage.showState(savedWork ? "stopped" : "empty");
}
