const light = /** @type {HTMLInputElement} */ (document.getElementById("light"));
const view = /** @type {HTMLInputElement} */ (document.getElementById("view"));
const worst = /** @type {HTMLButtonElement} */ (document.getElementById("worst"));
const values = /** @type {HTMLElement} */ (document.getElementById("values"));
const lights = Number(light.max) + 1;
const hint = [...values.childNodes];

/** @param {Element | null} chosen The button of the palette whose colours to list, or none. */
function listColors(chosen) {
  for (const button of document.querySelectorAll("#palettes button")) button.ariaPressed = String(button === chosen);
  const strip = chosen?.querySelector("img");
  const context = document.createElement("canvas").getContext("2d");
  if (!strip || !context) {
    values.replaceChildren(...hint);
    return;
  }
  context.drawImage(strip, 0, 0);
  const bytes = context.getImageData(0, 0, strip.naturalWidth, 1).data;
  values.replaceChildren(...Array.from({ length: strip.naturalWidth }, (_, i) => {
    const code = document.createElement("code");
    code.textContent = [...bytes.subarray(4 * i, 4 * i + 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    code.style.borderColor = `#${code.textContent}`;
    return code;
  }));
}

function showChosenShot() {
  const chosen = String(view.valueAsNumber * lights + light.valueAsNumber);
  for (const shot of document.querySelectorAll("[data-shot]")) {
    shot.toggleAttribute("hidden", shot.getAttribute("data-shot") !== chosen);
  }
  for (const slider of [light, view]) {
    const stops = [...slider.nextElementSibling?.children ?? []];
    stops.forEach((stop, i) => stop.toggleAttribute("hidden", i !== slider.valueAsNumber));
    slider.ariaValueText = stops[slider.valueAsNumber].textContent;
  }
  worst.ariaPressed = String(chosen === worst.value);
  listColors(null);
}

worst.addEventListener("click", () => {
  view.valueAsNumber = Math.floor(Number(worst.value) / lights);
  light.valueAsNumber = Number(worst.value) % lights;
  showChosenShot();
});
for (const button of document.querySelectorAll("#palettes button")) {
  for (const kind of ["click", "focus"]) button.addEventListener(kind, () => listColors(button));
}
addEventListener("input", showChosenShot);
worst.click();
