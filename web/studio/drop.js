// Gathers files from a drop or a picker.
import { Compiler } from "./compiler.js";
import { Refusal } from "./failure.js";
import { folderOf, tidied } from "./paths.js";
import { mostBytesKept } from "./store.js";

const mostFiles = 20_000;

/**
 * @param {FileSystemEntry} entry
 * @param {[string, Blob][]} found
 */
async function walk(entry, found) {
  if (entry.name.startsWith(".")) return;
  if (found.length > mostFiles) {
    throw new Refusal({ message: `there are more than ${mostFiles} files here`, help: "drop only the model's own folder" });
  }
  if (entry.isFile) {
    found.push([entry.fullPath, await new Promise((...answers) => /** @type {FileSystemFileEntry} */ (entry).file(...answers))]);
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((...answers) => reader.readEntries(...answers));
    if (batch.length === 0) return;
    for (const inner of batch) await walk(inner, found);
  }
}

/**
 * Call it during the event, after which the browser empties the transfer.
 * @param {DataTransfer} transfer
 */
export async function droppedFiles(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return pickedFiles([...transfer.files]);
  /** @type {[string, Blob][]} */
  const found = [];
  for (const entry of entries) await walk(entry, found);
  return tidied(found);
}

/** @param {File[]} files */
export const pickedFiles = (files) => tidied(files.map((file) => [file.webkitRelativePath || file.name, file]));

/**
 * Puts each zip's files in its place. It also copies the files, since a browser cannot read one that is saved again.
 * @param {FileSet} files
 * @param {AbortSignal} signal
 */
export async function unpacked(files, signal) {
  /** @type {FileSet} */
  const result = new Map();
  /** @type {Compiler | undefined} */
  let compiler;
  let copied = 0;
  for (const [path, file] of files) {
    if (/\.zip$/i.test(path)) {
      compiler ??= Compiler.take(signal);
      const inside = tidied(await compiler.call("unzip", new File([file], path)));
      for (const [name, contents] of inside) result.set(folderOf(path) + name, contents);
    } else {
      result.set(path, (copied += file.size) > mostBytesKept ? file : new Blob([await file.arrayBuffer()]));
    }
  }
  signal.throwIfAborted();
  return result;
}
