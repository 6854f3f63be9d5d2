// Runs the compiler away from the page, which can then stop it at any moment, and outlives its crashes.
import { Refusal, failureOf } from "./failure.js";
import { zipSync } from "./fflate.js";
import createLambent from "./lambent.js";
import { folderOf } from "./paths.js";
import { unzip } from "./zip.js";

const home = "/work", emulatorFolder = "/emulator";

/** @type {import("./lambent.js").Lambent} */
let lambent;
/** @type {FileSet | undefined} */
let mounted;
/** @type {Record<string, Bytes>} */
let handedOver = {};
let lastProgress = { stage: "", time: 0 };

/**
 * @param {string} call
 * @param {object} request
 */
function ask(call, request) {
  handedOver = {};
  const answer = lambent._studio_call(lambent.stringToNewUTF8(call), lambent.stringToNewUTF8(JSON.stringify(request)));
  const result = JSON.parse(lambent.UTF8ToString(answer));
  if (result.failure) throw new Refusal(result.failure);
  return { ...result, bytes: handedOver };
}

/**
 * A file is read only when the compiler asks for it, so one that is past a limit is refused by its size alone.
 * @param {FileSet} files
 */
function mount(files) {
  const { FS } = lambent;
  FS.chdir("/");
  if (mounted) FS.unmount(home);
  FS.mount(FS.filesystems.WORKERFS, { blobs: [...files].map(([name, data]) => ({ name, data })) }, home);
  FS.chdir(home);
  mounted = files;
}

/**
 * @param {string} path
 * @returns {[string, Bytes][]}
 */
function filesUnder(path) {
  const { FS } = lambent;
  if (!FS.isDir(FS.stat(path).mode)) return [[path, FS.readFile(path)]];
  return FS.readdir(path).filter((name) => name !== "." && name !== "..").flatMap((name) => filesUnder(`${path}/${name}`));
}

async function installEmulator() {
  const zip = await (await fetch("emulatorjs.zip")).blob();
  lambent.FS.mkdir(emulatorFolder);
  for (const [name, file] of await unzip(new File([zip], "emulatorjs.zip"))) {
    lambent.FS.writeFile(`${emulatorFolder}/${name}`, new Uint8Array(await file.arrayBuffer()));
  }
}

/** @type {{[Name in keyof Calls]: (request: Calls[Name][0]) => Calls[Name][1] | Promise<Calls[Name][1]>}} */
const calls = {
  async start(module) {
    lambent = await createLambent({
      instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports)),
      preRun: [({ ENV }) => (ENV.LAMBENT_EMULATORJS = emulatorFolder)],
      onBytes: (name, bytes) => (handedOver[name] = bytes),
      onProgress(stage, done) {
        const time = performance.now();
        if (stage === lastProgress.stage && time < lastProgress.time + 50) return;
        lastProgress = { stage, time };
        postMessage({ progress: { stage, done } });
      },
    });
    lambent.FS.mkdir(home);
  },
  unzip,
  mount,
  plan: (request) => ask("plan", request),
  build: (request) => ask("build", request),
  pictures: (request) => ask("pictures", request),
  async command({ words, folder, output, needsEmulator }) {
    const { FS } = lambent;
    if (needsEmulator) await installEmulator();
    // The user's files cannot be written among, so a folder that can is laid over them.
    mount(new Map(mounted).set(`${folder}/.place`, new Blob()));
    FS.mount(FS.filesystems.MEMFS, {}, `${home}/${folder}`);
    const { status, errors } = ask("command", { words });
    if (status !== 0) {
      const [message, help = ""] = errors.replace(/^error: /, "").trimEnd().split("\n  help: ");
      throw new Refusal({ message, help });
    }
    if (output) return new Blob([FS.readFile(`${folder}/${output}`)]);
    const files = filesUnder(folder).map(([path, bytes]) => [path.slice(folderOf(folder).length), bytes]);
    return new Blob([/** @type {Bytes} */ (zipSync(Object.fromEntries(files)))]);
  },
};

/** @param {unknown} error */
function explain(error) {
  // A trap, or a stack that has overflowed.
  if (error instanceof Refusal || error instanceof DOMException || error instanceof TypeError) return failureOf(error);
  return { message: "a file made its reader crash; it may be damaged or cut short", help: "export it again, as GLB if you can" };
}

let queue = Promise.resolve();
addEventListener("message", ({ data: { call, request } }) => {
  queue = queue.then(async () => {
    try {
      postMessage({ answer: await calls[/** @type {keyof Calls} */ (call)](request) });
    } catch (error) {
      postMessage({ failure: explain(error) });
    }
  });
});
