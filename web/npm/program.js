// Runs the command line's own main(), on the computer's files and terminal.
import fs from "node:fs";
import path from "node:path";
import tty from "node:tty";
import { fileURLToPath } from "node:url";
import { parentPort } from "node:worker_threads";
import createLambent from "./lambent.js";
import { posixWord } from "./windows_paths.js";

const root = path.parse(process.cwd()).root;
/** @type {Set<string>} */
const otherDrives = new Set();

/** @param {string} word */
function forProgram(word) {
  if (process.platform !== "win32") return word;
  const posix = posixWord(word.startsWith(root) ? `/${word.slice(root.length)}` : word, root.slice(0, 2));
  if (posix.mount) otherDrives.add(posix.mount);
  return posix.word;
}

const here = (/** @type {string} */ name) => fileURLToPath(new URL(name, import.meta.url));
const words = process.argv.slice(2).map(forProgram);
const settings = { HOME: process.env.LOCALAPPDATA, LAMBENT_EMULATORJS: here("emulatorjs"), ...process.env };
const environment = Object.fromEntries(["HOME", "XDG_DATA_HOME", "LAMBENT_EMULATORJS", "NO_COLOR", "TERM"]
  .flatMap((name) => Object.entries(settings).filter(([each, value]) => each === name && value))
  .map(([name, value]) => [name, forProgram(String(value))]));

const lambent = await createLambent({
  preRun: [({ ENV }) => Object.assign(ENV, { HOME: undefined }, environment)],
  onGuard: (message, seconds) => parentPort?.postMessage({ message, seconds }),
});
const { FS } = lambent, disk = FS.filesystems.NODEFS;

/**
 * @param {number} descriptor
 * @param {Int8Array} bytes
 */
function writeAll(descriptor, bytes) {
  for (let written = 0; written < bytes.length;) {
    try {
      written += fs.writeSync(descriptor, bytes, written);
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      if (code === "EPIPE") return;
      if (code !== "EAGAIN") throw error;
    }
  }
}

// Emscripten's own streams hold a line back until it ends, which a line of progress never does.
for (const descriptor of [1, 2]) {
  Object.assign(FS.getStream(descriptor), {
    tty: tty.isatty(descriptor) ? { ops: {} } : undefined,
    stream_ops: {
      /** @type {(stream: unknown, heap: Int8Array, start: number, length: number) => number} */
      write(_stream, heap, start, length) {
        writeAll(descriptor, heap.subarray(start, start + length));
        return length;
      },
    },
  });
}

// Emscripten numbers files by their paths, so a hard link, or a name in another case, would pass for another file.
const { getattr } = disk.node_ops;
/** @type {typeof getattr} */
const withTrueNumber = (node) => {
  const attributes = getattr(node);
  return { ...attributes, ino: Number(fs.lstatSync(disk.realPath(node), { bigint: true }).ino % 2n ** 53n) };
};
disk.node_ops.getattr = withTrueNumber;

FS.root = null;
const top = FS.mount(disk, { root }, "/");
for (const drive of otherDrives) {
  FS.createNode(top, drive, top.mode);
  if (fs.existsSync(`${drive}\\`)) FS.mount(disk, { root: `${drive}\\` }, `/${drive}`);
}
FS.chdir(forProgram(process.cwd()));

try {
  process.exitCode = lambent.callMain(words);
} catch (error) {
  parentPort?.postMessage({ crash: String(error) });
}
