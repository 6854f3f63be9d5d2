// The C++ library knows only POSIX paths. Its root is the current drive's, and each drive that is named is a folder there.

/**
 * @param {string} word A path, an option's value, or both as --name=value.
 * @param {string} drive The current one, such as C:.
 */
export function posixWord(word, drive) {
  const [, flag, other, rest] = /** @type {RegExpExecArray} */ (/^(--[\w-]+=)?([a-z]:(?=[\\/]))?(.*)$/is.exec(word));
  const mount = other && other.toUpperCase() !== drive.toUpperCase() ? other.toUpperCase() : undefined;
  return { word: `${flag ?? ""}${mount ? `/${mount}` : ""}${rest.replaceAll("\\", "/")}`, mount };
}
