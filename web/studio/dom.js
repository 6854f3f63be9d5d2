/**
 * Strings among the children become text, so a file's name can never become markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Like replaceChildren, but it moves no child that is in its place, and so keeps the focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  for (const old of [...parent.children]) if (!children.includes(old)) old.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Asks the user for files. It never answers if they cancel.
 * @param {Partial<HTMLInputElement>} kind
 * @returns {Promise<File[]>}
 */
export function pickFiles(kind = {}) {
  const input = make("input", { type: "file", ...kind });
  input.click();
  return new Promise((resolve) => input.addEventListener("change", () => resolve([...(input.files ?? [])])));
}
