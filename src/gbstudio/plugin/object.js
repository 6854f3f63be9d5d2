/* global exported, lambent, module */
/** @typedef {{ state: string, object: string, x: number, y: number }} Place */

/** @type {(place: Place, helpers: Helpers) => number} */
const objectNumber = ({ object, x, y }, helpers) => {
  lambent.needScene(helpers, "Show an Object");
  const { scene } = helpers;
  const index = exported.objects.findIndex(
    (each) => each.scene === scene.id && each.model === object && each.x === x && each.y === y,
  );
  const known = exported.objects[index];
  if (!known || known.isLogo !== (scene.type === "LOGO")) {
    const model = object ? `the model ${object}` : "a model";
    throw new Error(`The object at ${x},${y} in the scene ${scene.name} is new. ${lambent.exportAgain}, with ${model}.`);
  }
  lambent.checkArt(helpers, known.art);
  const lastPalette = known.firstPalette + known.palettes - 1;
  const used = lambent.numbers(scene.background.tilemapAttr.data).map((attributes) => attributes & 7);
  const taken = Math.max(...used.filter((palette) => palette <= lastPalette));
  if (taken >= known.firstPalette) {
    const fix = taken < lastPalette ? `, with --palette-count ${lastPalette - taken}` : "";
    throw new Error(
      `The background of the scene ${scene.name} uses palette ${taken + 1}, and so does ${object}. ` +
        `${fix ? "" : "Give the background fewer colours. "}${lambent.exportAgain}${fix}.`,
    );
  }
  // From the 129th on, they are moved up to where the object's end.
  const tiles = scene.background.vramData[1].length / 16;
  if (tiles > Math.min(known.firstTile, 128)) {
    throw new Error(
      `The background of the scene ${scene.name} has too many tiles to leave room for ${object}. ` +
        "Repeat more of its tiles, or run lambent export again with a smaller --size.",
    );
  }
  return index + 1;
};

const whenShown = [{ key: "state", ne: "off" }];
/** @type {(key: string, label: string, value: number, max: number) => object} */
const cellField = (key, label, value, max) => ({ key, label, type: "number", min: 0, max, defaultValue: value });
/** @type {(key: string, label: string, frames: number) => object} */
const turnField = (key, label, frames) =>
  lambent.valueField(key, label, frames, 32767, {
    min: -32767,
    description: "There are 60 frames in a second. 0 holds it still, and below 0 it turns the other way.",
  });

/** @type {StudioEvent<Place & Record<"turn" | "direction" | "lightTurn", ScriptValue>>} */
module.exports = {
  id: "EVENT_LAMBENT_OBJECT",
  name: "Show an Object",
  groups: lambent.groups,
  fields: [
    lambent.stateField("Show"),
    {
      key: "object",
      label: "Model",
      description: "Those that you gave to lambent export. Export again after you choose one, or move it.",
      type: "select",
      options: exported.models.map((name) => [name, name]),
      defaultValue: exported.models[0] ?? "",
      conditions: whenShown,
    },
    {
      type: "group",
      conditions: whenShown,
      fields: [cellField("x", "X in tiles", 6, 19), cellField("y", "Y in tiles", 5, 17)],
    },
    { ...turnField("turn", "Frames for a turn", 256), conditions: whenShown },
    {
      type: "group",
      conditions: whenShown,
      fields: [
        lambent.valueField("direction", "Light's direction", 315, 359, {
          description: "In degrees clockwise from the top of the screen.",
        }),
        turnField("lightTurn", "Frames for the light to go round", 0),
      ],
    },
  ],
  compile: (input, helpers) =>
    lambent.call(
      helpers,
      "object",
      input.state === "off" ? [0, 0, 0, 0] : [objectNumber(input, helpers), input.turn, input.direction, input.lightTurn],
    ),
};
