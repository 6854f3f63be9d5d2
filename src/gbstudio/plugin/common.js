/* global exported */
const lambent = {
  groups: ["Lambent"],
  noActor: 255,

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

  /** @type {(color: number[]) => object} */
  colorFields: (color) => ({
    type: "group",
    fields: ["Red", "Green", "Blue"].map((name, i) => lambent.valueField(name.toLowerCase(), name, color[i], 255)),
  }),

  reliefField: {
    key: "relief",
    label: "Show relief",
    description: "Lights each surface from the sun's side, while no lamp is on.",
    type: "checkbox",
    defaultValue: false,
  },

  framesField: () =>
    lambent.valueField("frames", "Frames", 0, 32767, {
      description: "How long the change takes. There are 60 frames in a second. The script does not wait for it.",
    }),

  /** @type {(helpers: Helpers, name: string, values: NativeArgument[]) => void} */
  call: (helpers, name, values) => {
    if (helpers.LATEST_PROJECT_VERSION !== exported.version) {
      throw new Error("Lambent's plugin is for GB Studio 4.2. Build the game with that version.");
    }
    if (helpers.settings.colorMode === "mono") {
      throw new Error("Light needs colour. In Settings, set Color Mode to Color + Monochrome or Color Only.");
    }
    for (const value of values) {
      if (typeof value === "number") helpers._stackPushConst(value);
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
