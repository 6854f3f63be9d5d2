// Starts EmulatorJS. The page holds this file after those that it imports, as one module.
import { Battery } from "./battery.js";
import { labelKeys, listenToButtons } from "./buttons.js";

/* global EmulatorJS, EJS_GameManager, emulatorCore -- the emulator's scripts declare them */

const statusLine = /** @type {HTMLElement} */ (document.getElementById("status"));
const download = /** @type {HTMLAnchorElement} */ (document.getElementById("download"));
const lcdTable = /** @type {HTMLImageElement} */ (document.getElementById("lcd"));

// Looks each colour up in a picture of how the LCD shows it: red along a square, blue from square to square, green down.
const lcdShader = `
varying vec2 place;
#if defined(VERTEX)
attribute vec4 VertexCoord, TexCoord;
uniform mat4 MVPMatrix;
void main() { gl_Position = MVPMatrix * VertexCoord; place = TexCoord.xy; }
#else
uniform sampler2D Texture, LCD;
void main() {
  vec3 level = floor(31.0 * texture2D(Texture, place).rgb + 0.5);
  gl_FragColor = texture2D(LCD, vec2(32.0 * level.b + level.r + 0.5, level.g + 0.5) / vec2(1024.0, 32.0));
}
#endif`;

const nextRefresh = requestAnimationFrame.bind(window);

// Without sound to pace it, the emulator makes a frame at each refresh of the display, which may be 120 Hz or more.
function limitFrameRate() {
  const period = 1000 / 60.2;
  let due = 0, chosen = 0;
  window.requestAnimationFrame = (callback) => nextRefresh(function wait(now) {
    if (now >= due) [chosen, due] = [now, Math.max(due + period, now + period / 2)];
    // Every caller gets a chosen refresh, or the first in line would starve the others.
    if (now === chosen) callback(now);
    else nextRefresh(wait);
  });
}

function firstGesture() {
  return new Promise((resolve) => ["keydown", "pointerup"].forEach((kind) => addEventListener(kind, resolve)));
}

/** @param {string} url */
async function blobAt(url) {
  return (await fetch(url)).blob();
}

async function lcdPreset() {
  const table = new Uint8Array(await (await blobAt(lcdTable.src)).arrayBuffer());
  return {
    shader: { value: "shaders = 1\nshader0 = lcd.glsl\nfilter_linear0 = false\ntextures = LCD\nLCD = lcd.png\nLCD_linear = false\n" },
    resources: [{ name: "lcd.glsl", value: "precision highp float;" + lcdShader }, { name: "lcd.png", value: table }],
  };
}

/** Throws an Error that names what the emulator lacks. */
function checkEmulator() {
  const missing = [...document.querySelectorAll("[data-missing]")].map((tag) => tag.getAttribute("src") ?? tag.getAttribute("href"));
  if (missing.length > 0) {
    const more = missing.length > 1 ? ` and ${missing.length - 1} more files are` : " is";
    throw new Error(`${missing[0]}${more} missing. Keep the whole folder beside this page.`);
  }
  if (!("emulatorCore" in window)) throw new Error("The emulator's core.js is damaged. Copy its folder again.");
  if (!document.createElement("canvas").getContext("webgl")) throw new Error("The emulator needs WebGL, which is off in this browser.");
}

async function play() {
  // Everything comes in the page or by script, so that the page also works when it is opened as a file.
  const rom = await blobAt(download.href);
  download.href = URL.createObjectURL(rom);
  checkEmulator();

  // A browser holds sound back until the user has done something. The viewer has none, so it need not wait.
  const isSilent = "viewer" in document.body.dataset;
  if (isSilent) {
    limitFrameRate();
  } else {
    statusLine.textContent = "Press a key or touch the page to start";
    await firstGesture();
  }

  // EmulatorJS's own store is one for a whole site, and is written too late when a page closes.
  const battery = new Battery(document.body.dataset.cartridge ?? "", () => document.getElementById("unsaved")?.removeAttribute("hidden"));
  EJS_GameManager.prototype.mountFileSystems = () => battery.restore(player.gameManager);

  class Player extends EmulatorJS {
    checkForUpdates() {}  // would ask another host
    /** @param {unknown[]} core */
    initModule(...core) {
      if (isSilent) this.retroarchOpts = [{ name: "audio_enable", default: "false" }];
      super.initModule(...core);
    }
    /**
     * It would shut down for good on leaving the page, which Back may bring to life again.
     * @param {string} name
     * @param {unknown} data
     */
    callEvent(name, data) { return name === "exit" ? 0 : super.callEvent(name, data); }
    /** @param {string} message */
    startGameError(message) { statusLine.textContent = message; }
  }
  const player = new Player("#emulator", {
    system: "gb",
    gameUrl: new File([rom], "game.gbc"),
    dataPath: "",
    filePaths: { ...emulatorCore, "gambatte.json": "data:," },
    forceLegacyCores: true,
    startOnLoad: true,
    noAutoFocus: true,
    disableDatabases: true,
    disableLocalStorage: true,
    defaultControllers: { 0: {}, 1: {}, 2: {}, 3: {} },
    defaultOptions: { gambatte_gbc_color_correction: "disabled" },
    shaders: { lcd: await lcdPreset() },
  });
  player.on("start", () => {
    player.enableShader("lcd");
    listenToButtons((id, down) => player.gameManager.simulateInput(0, id, Number(down)), nextRefresh);
    if (!isSilent) battery.keepSaving(player.gameManager);
    statusLine.hidden = true;
  });
}

// A link that kept the focus would take Enter from the game.
for (const link of document.links) link.addEventListener("click", () => link.blur());
labelKeys();
play().catch((error) => { statusLine.textContent = error.message; });
