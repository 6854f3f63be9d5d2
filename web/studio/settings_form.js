// The settings, as the compiler's option table describes them.
import { arrange, byId, capitalised, make } from "./dom.js";

/**
 * @typedef {object} FormOwner
 * @property {(name: string, value: string) => void} change
 * @property {(name: string) => void} pickFile
 */

/** @typedef {{parts: HTMLElement[], show: (value: string, work: Work) => void}} Control */

/**
 * @param {HTMLSelectElement} select
 * @param {[value: string, label: string][]} choices
 * @param {string} value
 */
function offer(select, choices, value) {
  const options = [["", "Default"], ...choices].map(([each, label]) => new Option(label, each));
  if (!options.some((option) => option.value === value)) options.push(new Option(value));
  select.replaceChildren(...options);
  select.value = value;
}

/**
 * The first of its parts is the one that the label names.
 * @param {Field} field
 * @param {FormOwner} owner
 * @returns {Control}
 */
function controlFor({ name, form, choices }, owner) {
  if (form === "") {
    const box = make("input", { type: "checkbox", role: "switch", onchange: () => owner.change(name, box.checked ? "true" : "") });
    return { parts: [box], show: (value) => (box.checked = value === "true") };
  }
  if (form === "FILE" || choices.length > 0) {
    const select = make("select", { onchange: () => owner.change(name, select.value) });
    if (form !== "FILE") return { parts: [select], show: (value) => offer(select, choices.map((each) => [each, each]), value) };
    const add = make("button", { ariaLabel: `Choose a file for ${name}`, onclick: () => owner.pickFile(name) }, "…");
    return { parts: [select, add], show: (value, work) => offer(select, [...work.files.keys()].map((path) => [path, path]), value) };
  }
  const text = make("input", { type: "text", placeholder: form, spellcheck: false, autocapitalize: "off", autocomplete: "off" });
  text.addEventListener("change", () => owner.change(name, text.value.trim()));
  // A plan may arrive while the user is typing the next value.
  const showText = (/** @type {string} */ value) => document.activeElement === text || (text.value = value);
  if (form !== "RRGGBB") return { parts: [text], show: showText };
  const picker = make("input", { type: "color", ariaLabel: `Pick a colour for ${name}` });
  picker.addEventListener("change", () => owner.change(name, picker.value.slice(1)));
  return {
    parts: [text, picker],
    show(value) {
      showText(value);
      const digits = value.replace("#", "").replace(/^(.)(.)(.)$/, "$1$1$2$2$3$3");
      picker.value = /^[0-9a-f]{6}$/i.test(digits) ? `#${digits}` : "#808080";
    },
  };
}

export class SettingsForm {
  #owner;
  // Elements last from plan to plan, so that the focus stays and groups stay open.
  /** @type {Map<string, {row: HTMLElement, note: HTMLElement, control: Control}>} */
  #rows = new Map();
  /** @type {Map<string, {group: HTMLElement, count: HTMLElement, list: HTMLElement}>} */
  #groups = new Map();

  /** @param {FormOwner} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  /**
   * @param {Plan["groups"]} groups
   * @param {Work} work
   */
  show(groups, work) {
    arrange(byId("settings"), groups.map(({ heading, fields }) => {
      const { group, count, list } = this.#group(heading);
      arrange(list, fields.map((field) => this.#row(field, work)));
      count.textContent = String(list.querySelectorAll(".changed").length || "");
      return group;
    }));
  }

  /** @param {string} heading */
  #group(heading) {
    let parts = this.#groups.get(heading);
    if (!parts) {
      const count = make("span", { className: "count", title: "Settings that are set" }), list = make("div");
      const group = make("details", { open: heading === "Light" }, make("summary", {}, heading, count), list);
      this.#groups.set(heading, (parts = { group, count, list }));
    }
    return parts;
  }

  /**
   * @param {Field} field
   * @param {Work} work
   */
  #row(field, work) {
    const id = `setting-${field.name}`;
    let parts = this.#rows.get(id);
    if (!parts) {
      const control = controlFor(field, this.#owner), note = make("p", { id: `${id}-note` });
      control.parts[0].id = id;
      control.parts[0].setAttribute("aria-describedby", note.id);
      const label = make("label", { htmlFor: id, title: `--${field.name}` }, capitalised(field.name.replaceAll("-", " ")));
      const row = make("div", { className: "field" }, label, make("span", {}, ...control.parts), note);
      this.#rows.set(id, (parts = { row, note, control }));
    }
    const value = work.settings[field.name] ?? field.saved;
    parts.control.show(value, work);
    parts.control.parts[0].ariaInvalid = String(field.mistake !== undefined);
    parts.note.textContent = field.mistake?.message ?? field.help;
    parts.row.classList.toggle("changed", value !== "");
    return parts.row;
  }
}
