// For each button: its number in libretro, its keys, its buttons on a standard gamepad, and its way on the left stick.
const buttons = {
  a: { id: 8, keys: ["x"], pad: [0, 3] },
  b: { id: 0, keys: ["z"], pad: [1, 2] },
  select: { id: 2, keys: [" ", "backspace"], pad: [8] },
  start: { id: 3, keys: ["enter"], pad: [9] },
  up: { id: 4, keys: ["arrowup"], pad: [12], lean: (axes) => -axes[1] },
  down: { id: 5, keys: ["arrowdown"], pad: [13], lean: (axes) => axes[1] },
  left: { id: 6, keys: ["arrowleft"], pad: [14], lean: (axes) => -axes[0] },
  right: { id: 7, keys: ["arrowright"], pad: [15], lean: (axes) => axes[0] },
};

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
  let due = 0;
  window.requestAnimationFrame = (callback) => nextRefresh(function wait(now) {
    if (now < due) return nextRefresh(wait);
    due = Math.max(due + period, now + period / 2);
    callback(now);
  });
}

function firstGesture() {
  return new Promise((resolve) => ["keydown", "pointerup"].forEach((kind) => addEventListener(kind, resolve)));
}

async function blobAt(url) {
  return (await fetch(url)).blob();
}

async function lcdPreset() {
  const table = new Uint8Array(await (await blobAt(document.getElementById("lcd").src)).arrayBuffer());
  return {
    shader: { value: "shaders = 1\nshader0 = lcd.glsl\nfilter_linear0 = false\ntextures = LCD\nLCD = lcd.png\nLCD_linear = false\n" },
    resources: [{ name: "lcd.glsl", value: "precision highp float;" + lcdShader }, { name: "lcd.png", value: table }],
  };
}

// Gives `press` each change of the buttons, whichever of keys, fingers and gamepads holds them.
function listenToControls(press) {
  const keys = new Map(), fingers = new Map(), held = new Set();
  // A tap may be shorter than a frame, so a button stays down for a moment.
  const heldUntil = {};
  const hold = (name) => { heldUntil[name] = performance.now() + 50; };

  addEventListener("keydown", (event) => {
    const name = Object.keys(buttons).find((each) => buttons[each].keys.includes(event.key.toLowerCase()));
    if (!name || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" && event.target.matches("a:focus-visible")) return;
    event.preventDefault();
    keys.set(event.code, name);
    hold(name);
  });
  addEventListener("keyup", (event) => keys.delete(event.code));
  addEventListener("blur", () => { keys.clear(); fingers.clear(); });

  const controls = document.querySelector(".controls");
  const touch = (event) => {
    const name = document.elementFromPoint(event.clientX, event.clientY)?.dataset.button;
    fingers.set(event.pointerId, name);
    hold(name);
  };
  controls.addEventListener("pointerdown", touch);
  controls.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("pointermove", (event) => fingers.has(event.pointerId) && touch(event));
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => fingers.delete(event.pointerId));

  (function poll() {
    nextRefresh(poll);
    const pads = [...(navigator.getGamepads?.() ?? [])].filter(Boolean);
    for (const [name, button] of Object.entries(buttons)) {
      const down = [...keys.values(), ...fingers.values()].includes(name) || performance.now() < heldUntil[name] ||
        pads.some((pad) => button.pad.some((i) => pad.buttons[i]?.pressed) || button.lean?.(pad.axes) > 0.5);
      if (down === held.has(name)) continue;
      held[down ? "add" : "delete"](name);
      controls.querySelector(`[data-button=${name}]`).classList.toggle("held", down);
      press(button.id, down);
    }
  })();
}

async function play(status) {
  // Everything comes in the page or by script, so that the page also works when it is opened as a file.
  const download = document.getElementById("download");
  const rom = await blobAt(download.href);
  download.href = URL.createObjectURL(rom);

  // A browser holds sound back until the user has done something. The viewer has none, so it need not wait.
  const isSilent = "viewer" in document.body.dataset;
  if (isSilent) {
    limitFrameRate();
  } else {
    status.textContent = "Press a key or touch the page to start";
    await firstGesture();
  }

  class Player extends EmulatorJS {
    checkForUpdates() {}  // would ask another host
    initModule(...core) {
      if (isSilent) this.retroarchOpts = [{ name: "audio_enable", default: "false" }];
      super.initModule(...core);
    }
    startGameError(message) { status.textContent = message; }
  }
  const player = new Player("#emulator", {
    system: "gb",
    gameUrl: new File([rom], "game.gbc"),
    dataPath: "",
    filePaths: { ...window.emulatorCore, "gambatte.json": "data:," },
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
    listenToControls((id, down) => player.gameManager.simulateInput(0, id, Number(down)));
    status.hidden = true;
  });
}

const status = document.getElementById("status");
play(status).catch((error) => {
  status.textContent = "The emulator did not start. Is its folder beside this page?";
  throw error;
});
