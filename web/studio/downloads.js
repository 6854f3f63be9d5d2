// All but the ROM and the project file are made by the command line itself, from that project file.
import { Compiler, outputName } from "./compiler.js";
import { byId, make } from "./dom.js";
import { gameFolder, offerArt } from "./gb_studio.js";
import { nameOf } from "./paths.js";

/** @type {Record<string, string>} */
const toolChainNames = { gbdk: "GBDK-2020", rgbds: "RGBDS" };

/**
 * @param {string} name
 * @param {Blob} contents
 */
function save(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * For the shells of Linux and macOS. PowerShell reads it too, unless the path has an apostrophe.
 * @param {string} path
 */
function quoted(path) {
  const word = path.replace(/^-/, "./-");
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {Work} work
 * @param {Plan} plan
 * @param {Built | undefined} built Nothing if the ROM failed, as that of a model too large for the viewer may.
 * @param {(failure: unknown) => void} onFailure
 */
export function offerDownloads(work, plan, built, onFailure) {
  const name = outputName(work), isN64 = work.console === "n64", romName = `${name}.${isN64 ? "z64" : "gbc"}`;
  const rom = built && new Blob([built.bytes.rom]), project = `./${plan.file}`;

  /**
   * @param {Calls["command"][0]} command
   * @param {Partial<Work>} changes
   * @param {string[]} [inputs] In place of the project's own.
   */
  async function run(command, changes = {}, inputs) {
    const done = new AbortController();
    try {
      const compiler = Compiler.take(done.signal);
      const { file, text } = await compiler.open({ ...work, ...changes });
      if (inputs) {
        const project = text.replace(/^input = .*$/m, () => `input = ${JSON.stringify(inputs)}`);
        await compiler.call("mount", new Map(work.files).set(file, new Blob([project])));
      }
      return await compiler.call("command", command);
    } finally {
      done.abort();
    }
  }

  /**
   * @param {string} label
   * @param {string} file
   * @param {() => Blob | Promise<Blob>} contents
   */
  function button(label, file, contents) {
    const element = make("button", { title: file }, label);
    element.addEventListener("click", async () => {
      if (element.ariaBusy) return;
      element.ariaBusy = "true";
      try {
        save(file, await contents());
      } catch (error) {
        onFailure(error);
      }
      element.ariaBusy = null;
    });
    return element;
  }

  const buttons = [];
  if (rom) buttons.push(Object.assign(button("ROM", romName, () => rom), { className: "primary" }));
  for (const toolChain of plan.toolChains.split("|").filter((each) => (each === "libdragon") === isN64 && each !== "gbstudio")) {
    const folder = `${name}-${toolChain}`, words = ["export", project, "--for", toolChain, "-o", `./${folder}`];
    buttons.push(button(`${toolChainNames[toolChain] ?? toolChain} export`, `${folder}.zip`, () => run({ words, folder })));
  }
  const game = isN64 ? undefined : gameFolder(work.files), hasOwnProject = work.inputs[0] === plan.file;
  byId("plugin-art").replaceChildren();
  if (game !== undefined) {
    const folder = `${game}plugins/lambent`, words = ["export", project, "--for", "gbstudio", "-o", `./${folder}`];
    const chosenArt = hasOwnProject ? undefined : offerArt(work);
    buttons.push(button("GB Studio plugin", "lambent-plugin.zip", () => run({ words, folder }, {}, chosenArt?.())));
  }
  if (rom && !isN64) {
    const folder = `${name}-page`, words = ["preview", `./${romName}`, "-o", `./${folder}/index.html`];
    buttons.push(button("Play page", `${folder}.zip`, () => run({ words, folder, needsEmulator: true }, { files: new Map(work.files).set(romName, rom) })));
  }
  if (rom) {
    const folder = `${name}-report`, output = "report.html";
    const words = ["build", project, "-o", `./${folder}/${romName}`, "--report", `./${folder}/${output}`];
    buttons.push(button("Report", `${folder}.html`, () => run({ words, folder, output })));
  }
  buttons.push(button(nameOf(plan.file), nameOf(plan.file), () => new Blob([plan.text])));
  byId("download-buttons").replaceChildren(...buttons);
  byId("command").textContent = `lambent build ${quoted(plan.file)} -o ${quoted(romName)}`;
}
