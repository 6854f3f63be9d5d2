/* global exported */
const lambent = {
  groups: ["Lambent"],
  noActor: 255,
  exportAgain: "Save the project, and run lambent export again",
  // What GB Studio shows for a palette that is missing.
  green: ["E8F8E0", "B0F088", "509878", "202850"],

  /**
   * A field for a number, a variable or an expression.
   * @type {(key: string, label: string, value: number, max: number, more?: object) => object}
   */
  valueField: (key, label, value, max, more) => ({
    key,
    label,
    type: "value",
    min: 0,
    max,
    defaultValue: { type: "number", value },
    ...more,
  }),

  stateField: (label = "Light") => ({
    key: "state",
    label,
    type: "select",
    options: [
      ["on", "On"],
      ["off", "Off"],
    ],
    defaultValue: "on",
  }),

  /** @type {(color: number[]) => object} */
  colorFields: (color) => ({
    type: "group",
    fields: ["Red", "Green", "Blue"].map((name, i) => lambent.valueField(name.toLowerCase(), name, color[i], 255)),
  }),

  reliefField: {
    key: "relief",
    label: "Show relief",
    description: "Lights each surface, and each lit actor, from the sun's side.",
    type: "checkbox",
    defaultValue: false,
  },

  framesField: () =>
    lambent.valueField("frames", "Frames", 0, 32767, {
      description: "How long the change takes. There are 60 frames in a second. The script does not wait for it.",
    }),

  /**
   * Copies one of GB Studio's arrays of numbers in one call.
   * @type {(array: number[]) => number[]}
   */
  numbers: (array) => array.join().split(",").filter(Boolean).map(Number),

  /**
   * Stops the build if the event is not in a scene's own scripts.
   * @type {(helpers: Helpers, event: string) => void}
   */
  needScene: ({ entityType }, event) => {
    if (entityType === "customEvent") {
      throw new Error(`${event} cannot be in a shared script. Put it in the scene's On Init.`);
    }
  },

  /**
   * As art.cpp works it out from the PNG.
   * @type {(helpers: Helpers) => number}
   */
  artChecksum: ({ scene, settings, palettes }) => {
    const { background } = scene;
    const { autoColor, is360 } = background;
    /** @type {(id?: string) => number[] | undefined} */
    const colorsOf = (id) => {
      const colors = id === "dmg" ? lambent.green : Array.from(palettes).find((each) => each.id === id)?.colors;
      return colors && Array.from(colors, (hex) => parseInt(hex, 16));
    };
    const banks = [0, 1].map((bank) => lambent.numbers(background.vramData[bank]));
    /** @type {(sum: number, value: number) => number} */
    const add = (sum, value) => (sum * 31 + value + 1) % 16777213;
    /** @type {number[][]} */
    const scenePalettes = [];
    /** @type {(tile: number, attributes: number) => number} */
    const cellChecksum = (tile, attributes) => {
      const bytes = banks[(attributes >> 3) & 1];
      // Tiles past the first 128 are moved up against the UI's.
      const index = tile < 128 || is360 ? tile : tile - Math.max(192 - bytes.length / 16, 0);
      const shades = lambent.tileShades(bytes.slice(16 * index, 16 * index + 16), attributes);
      const own = attributes & 7;
      const seen = [...new Set(shades)];
      scenePalettes[own] ??=
        colorsOf(scene.paletteIds?.[own]) ?? colorsOf(settings.defaultBackgroundPaletteIds[own]) ?? colorsOf("dmg") ?? [];
      return shades.map((shade) => (autoColor ? seen.indexOf(shade) : scenePalettes[own][shade])).reduce(add, attributes >> 7);
    };
    const attributes = lambent.numbers(background.tilemapAttr.data);
    /** @type {Record<number, number>} */
    const known = {};
    return lambent
      .numbers(background.tilemap.data)
      .map((tile, i) => (known[256 * tile + attributes[i]] ??= cellChecksum(tile, attributes[i])))
      .reduce(add, 0);
  },

  /**
   * The pixels of a tile, or of two above one another, as they show with these attributes.
   * @type {(bytes: number[], attributes: number) => number[]}
   */
  tileShades: (bytes, attributes) =>
    Array.from({ length: 4 * bytes.length }, (_, shown) => {
      const i = lambent.flipped(shown, 4 * bytes.length, attributes);
      const [low, high] = [0, 1].map((plane) => (bytes[2 * (i >> 3) + plane] >> (7 - (i & 7))) & 1);
      return low + 2 * high;
    }),

  /** @type {(pixel: number, pixels: number, attributes: number) => number} */
  flipped: (pixel, pixels, attributes) => pixel ^ (attributes & 0x20 ? 7 : 0) ^ (attributes & 0x40 ? pixels - 8 : 0),

  /**
   * Stops the build if the scene no longer looks as it did at the export.
   * @type {(helpers: Helpers, art: ExportedArt) => void}
   */
  checkArt: (helpers, { background, checksum }) => {
    const { scene } = helpers;
    // With too many automatic palettes, GB Studio merges colours.
    const isExact = checksum !== null && (scene.background.autoPalettes?.length ?? 0) <= 8;
    if (background !== scene.backgroundId || (isExact && checksum !== lambent.artChecksum(helpers))) {
      throw new Error(`The background or the palettes of the scene ${scene.name} have changed. ${lambent.exportAgain}.`);
    }
  },

  /** @type {(helpers: Helpers, name: string, values: NativeArgument[]) => void} */
  call: (helpers, name, values) => {
    if (helpers.LATEST_PROJECT_VERSION !== exported.version) {
      throw new Error("Lambent's plugin is for GB Studio 4.2. Build the game with that version.");
    }
    if (helpers.settings.colorMode === "mono") {
      throw new Error("Light needs colour. In Settings, set Color Mode to Color + Monochrome or Color Only.");
    }
    for (const value of values) {
      if (typeof value !== "object") helpers._stackPushConst(value);
      else if ("actor" in value) helpers.actorPushById(value.actor);
      else lambent.push(helpers, value);
    }
    helpers._callNative(`lambent_event_${name}`);
    helpers._stackPop(values.length);
  },

  /**
   * An expression goes through a local, so that the compiler's count of the stack stays true.
   * @type {(helpers: Helpers, value: ScriptValue) => void}
   */
  push: (helpers, value) => {
    if (value.type === "number") return helpers._stackPushConst(value.value);
    const local = helpers._declareLocal("lambent_value", 1, true);
    helpers.variableSetToScriptValue(local, value);
    return helpers._stackPush(local);
  },
};
