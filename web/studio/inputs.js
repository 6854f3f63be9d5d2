// Decides what to build among the files that were dropped, and where later ones belong.
import { gameArt } from "./gb_studio.js";
import { folderOf, nameOf, stemOf } from "./paths.js";

const isImage = /\.(png|jpe?g|gif|webp|tiff?|exr|hdr|tga|bmp|ase|aseprite)$/i;
// What is likelier to be meant comes first.
const documents = [/\.toml$/i, /\.(tmx|tmj)$/i, /\.(glb|gltf|vrm)$/i, /\.(obj|fbx|dae|3ds|stl|ply|off|blend)$/i];
const collator = new Intl.Collator("en", { numeric: true });

/** @type {(first: string, second: string) => number} 2.png before 10.png, and orb.png before orb_n.png. */
const inNumericOrder = (first, second) => collator.compare(folderOf(first) + stemOf(first), folderOf(second) + stemOf(second));

/**
 * Each way to give the files to the command line, from the likeliest.
 * @param {FileSet} files
 * @returns {{label: string, inputs: string[]}[]}
 */
export function inputChoices(files) {
  const paths = [...files.keys()].sort(inNumericOrder);
  const alone = (/** @type {string} */ path) => ({ label: path, inputs: [path] });
  const art = Object.values(gameArt(files)).flat();
  if (art.length > 0) return [...art, ...paths.filter((path) => documents[0].test(path))].map(alone);
  const images = paths.filter((path) => isImage.test(path));
  const folders = [...new Set(images.map(folderOf))]
    .map((folder) => ({ folder, inputs: images.filter((path) => folderOf(path) === folder) }))
    .filter(({ inputs }) => inputs.length > 1)
    .map(({ folder, inputs }) => ({ label: `All ${inputs.length} images${folder && ` in ${folder}`}`, inputs }));
  const named = documents.flatMap((kind) => paths.filter((path) => kind.test(path)));
  const choices = [...named.map(alone), ...folders, ...images.map(alone)];
  // The compiler knows more than names, and says what is wrong with the rest.
  return choices.length > 0 ? choices : paths.map(alone);
}

/**
 * Whether dropped files are newer copies of the work's own, or what its build found missing.
 * @param {FileSet} dropped
 * @param {Work} work
 * @param {Failure} [failure]
 */
export function belongTo(dropped, work, failure) {
  const known = new Set([...work.files.keys()].map(nameOf));
  const names = [...dropped.keys()].map(nameOf), fresh = names.filter((name) => !known.has(name));
  if (fresh.some((name) => documents.some((kind) => kind.test(name)) && !isWanted(name, failure))) return false;
  return fresh.length === 0 || fresh.some((name) => isWanted(name, failure)) || work.inputs.every((path) => dropped.has(path));
}

/**
 * @param {string} name
 * @param {Failure} [failure]
 */
function isWanted(name, failure) {
  const message = `${failure?.message} ${failure?.help}`.toLowerCase();
  return failure !== undefined && [name, encodeURIComponent(name)].some((spelling) => message.includes(spelling.toLowerCase()));
}

/**
 * The work's files with more. A loose one replaces its namesake, or goes where it was looked for, or beside the input.
 * @param {Work} work
 * @param {FileSet} added
 * @param {Failure} [failure]
 */
export function withFiles(work, added, failure) {
  const files = new Map(work.files);
  const places = [...work.files.keys(), ...(failure?.sought ?? []).filter((path) => !/^(\/|\.\.)/.test(path))];
  for (const [path, file] of added) {
    const place = files.has(path) ? path : places.find((known) => known === path || known.endsWith(`/${path}`));
    files.set(place ?? folderOf(work.inputs[0]) + path, file);
  }
  return files;
}
