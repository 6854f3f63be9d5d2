// A GB Studio game among the dropped files, and the choice of what its plugin lights.
import { byId, make } from "./dom.js";
import { folderOf, nameOf } from "./paths.js";

/** @type {Set<string>} It outlasts each build. */
const ticked = new Set();

/**
 * The folder of the game's project, with its last slash. It is empty if the game's own files were dropped.
 * @param {FileSet} files
 */
export function gameFolder(files) {
  const project = [...files.keys()].find((path) => /\.gbsproj$/i.test(path));
  return project === undefined ? undefined : folderOf(project);
}

/**
 * What a plugin can light.
 * @param {FileSet} files
 */
export function gameArt(files) {
  const game = gameFolder(files), paths = game === undefined ? [] : [...files.keys()].sort();
  const imagesIn = (/** @type {string} */ folder) =>
    paths.filter((path) => path.startsWith(`${game}assets/${folder}/`) && /(?<!_n|\.mono)\.png$/i.test(path));
  return {
    backgrounds: imagesIn("backgrounds"),
    sprites: imagesIn("sprites"),
    models: paths.filter((path) => /\.(glb|gltf|obj|fbx)$/i.test(path)),
  };
}

/**
 * Lists the game's art with a box to tick for each. What is on the stage is ticked at first.
 * @param {Work} work
 * @returns {() => string[]} Gives those that are ticked.
 */
export function offerArt(work) {
  const kinds = Object.entries(gameArt(work.files)).filter(([, paths]) => paths.length > 0);
  const all = kinds.flatMap(([, paths]) => paths);
  if (!all.some((path) => ticked.has(path))) work.inputs.forEach((path) => ticked.add(path));
  const box = (/** @type {string} */ path) => make("label", {}, make("input", {
    type: "checkbox",
    checked: ticked.has(path),
    onchange: () => ticked.delete(path) || ticked.add(path),
  }), nameOf(path));
  byId("plugin-art").replaceChildren(...kinds.map(([kind, paths]) =>
    make("fieldset", {}, make("legend", {}, `The plugin lights these ${kind}`), ...paths.map(box))));
  return () => all.filter((path) => ticked.has(path));
}
