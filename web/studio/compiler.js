import { Refusal } from "./failure.js";
import { folderOf, nameOf, stemOf } from "./paths.js";

// Not compileStreaming, which refuses a host that does not know the type of a .wasm file.
const compiled = fetch("lambent.wasm").then(async (response) => {
  if (response.ok) return WebAssembly.compile(await response.arrayBuffer());
  throw new Error(`lambent.wasm could not be loaded: the server answered ${response.status}`);
});

/** One worker. It answers calls in order, and keeps its build for the pictures that are asked of it later. */
export class Compiler {
  /** @type {Compiler | undefined} One that has already started, so that a build need not wait for that. */
  static #spare = new Compiler();

  /**
   * Once the signal is aborted, the worker is gone, and its calls throw the signal's reason.
   * @param {AbortSignal} signal
   * @param {(stage: string, done: number) => void} [onProgress]
   */
  static take(signal, onProgress) {
    signal.throwIfAborted();
    const compiler = Compiler.#spare ?? new Compiler();
    Compiler.#spare = undefined;
    setTimeout(() => (Compiler.#spare ??= new Compiler()), 500);
    compiler.#onProgress = onProgress;
    signal.addEventListener("abort", () => compiler.#end(signal.reason));
    return compiler;
  }

  #worker = new Worker("worker.js", { type: "module" });
  /** @type {{resolve: (answer: any) => void, reject: (reason: unknown) => void}[]} */
  #waiting = [];
  /** @type {((stage: string, done: number) => void) | undefined} */
  #onProgress;
  /** @type {unknown} */
  #ending;
  #started = compiled.then((module) => this.#send("start", module));

  constructor() {
    this.#started.catch(() => {}); // its first call reports this
    this.#worker.addEventListener("error", () => this.#end(new Error("the compiler could not be started")));
    this.#worker.addEventListener("message", ({ data }) => {
      if (data.progress) this.#onProgress?.(data.progress.stage, data.progress.done);
      else if (data.failure) this.#waiting.shift()?.reject(new Refusal(data.failure));
      else this.#waiting.shift()?.resolve(data.answer);
    });
  }

  /**
   * @template {keyof Calls} Name
   * @param {Name} call
   * @param {Calls[Name][0]} request
   * @returns {Promise<Calls[Name][1]>}
   */
  async call(call, request) {
    await this.#started;
    return this.#send(call, request);
  }

  /**
   * Gives the worker the work's files, and the project file that its settings make.
   * @param {Work} work
   * @param {string} [stage]
   */
  async open({ files, ...request }, stage) {
    await this.call("mount", files);
    const plan = await this.call("plan", { ...request, stage });
    await this.call("mount", new Map(files).set(plan.file, new Blob([plan.text])));
    return plan;
  }

  /**
   * @param {Work} work
   * @param {Plan} plan
   */
  async build(work, plan) {
    if (plan.isWholeGame) {
      throw new Refusal({
        message: `${plan.file} lists a whole game's assets, so it has no ROM to play`,
        help: "download an export below, or choose one of its inputs in the list at the top",
      });
    }
    const mistake = plan.groups.flatMap((group) => group.fields).find((field) => field.mistake)?.mistake;
    if (mistake) throw new Refusal(mistake);
    return this.call("build", { file: plan.file, console: work.console, name: outputName(work) });
  }

  /**
   * @param {string} call
   * @param {unknown} request
   */
  #send(call, request) {
    if (this.#ending) throw this.#ending;
    this.#worker.postMessage({ call, request });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** @param {unknown} reason */
  #end(reason) {
    this.#ending = reason;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }
}

/**
 * What the downloads are called, without an extension.
 * @param {Work} work
 */
export function outputName({ inputs }) {
  const isNamedByFolder = inputs.length > 1 || nameOf(inputs[0]) === "lambent.toml";
  return (isNamedByFolder && nameOf(folderOf(inputs[0]).slice(0, -1))) || stemOf(inputs[0]);
}
