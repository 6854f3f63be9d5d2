/** @param {string} path */
export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * With its last slash, or empty.
 * @param {string} path
 */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/** @param {string} path */
export const stemOf = (path) => nameOf(path).replace(/(.)\.[^.]*$/, "$1");

/**
 * Keeps each path inside the work's folder, and leaves out what operating systems hide.
 * @param {Iterable<[string, Blob]>} files
 * @returns {FileSet}
 */
export function tidied(files) {
  const kept = new Map();
  for (const [path, file] of files) {
    const steps = path.split(/[/\\]/).filter((step) => !["", ".", ".."].includes(step));
    const isHidden = steps.some((step) => step.startsWith(".") || step === "__MACOSX");
    // macOS takes the accents in names apart, while the files that refer to them do not.
    if (steps.length > 0 && !isHidden) kept.set(steps.join("/").normalize(), file);
  }
  return kept;
}
