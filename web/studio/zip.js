import { Refusal } from "./failure.js";
import { unzipSync } from "./fflate.js";

const mostBytes = 2 ** 30;
const mostFiles = 20_000;

/**
 * Many programs write names in UTF-8 without saying so.
 * @param {string} name
 */
function decoded(name) {
  try {
    return decodeURIComponent(escape(name));
  } catch {
    return name;
  }
}

/**
 * @param {File} zip
 * @returns {Promise<FileSet>}
 */
export async function unzip(zip) {
  const tooLarge = new Refusal({
    message: `${zip.name}: it holds more than the limit of ${mostBytes >> 20} MiB or ${mostFiles} files`,
    help: "unpack it, and drop only the model and its textures",
  });
  if (zip.size > mostBytes) throw tooLarge;
  const bytes = new Uint8Array(await zip.arrayBuffer());
  let total = 0, count = 0;
  try {
    unzipSync(bytes, {
      filter(entry) {
        if ((total += Math.max(entry.size, entry.originalSize)) > mostBytes || ++count > mostFiles) throw tooLarge;
        return false;
      },
    });
    const files = Object.entries(unzipSync(bytes, { filter: (entry) => !/[/\\]$/.test(entry.name) }));
    return new Map(files.map(([name, contents]) => [decoded(name), new Blob([/** @type {Bytes} */ (contents)])]));
  } catch (error) {
    if (error === tooLarge) throw error;
    throw new Refusal({ message: `${zip.name}: this zip cannot be read`, help: "unpack it, and drop its folder" });
  }
}
