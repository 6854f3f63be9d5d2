/* global lambent, module */
/** @type {StudioEvent<Record<"red" | "green" | "blue" | "direction" | "frames", ScriptValue> & { relief: boolean }>} */
module.exports = {
  id: "EVENT_LAMBENT_SUN",
  name: "Sun",
  groups: lambent.groups,
  fields: [
    lambent.colorFields([255, 255, 255]),
    lambent.reliefField,
    lambent.valueField("direction", "Direction", 315, 359, {
      description: "Where the sun is, in degrees clockwise from the top of the screen.",
      conditions: [{ key: "relief", eq: true }],
    }),
    lambent.framesField(),
  ],
  compile: ({ red, green, blue, direction, relief, frames }, helpers) =>
    lambent.call(helpers, "sun", [red, green, blue, direction, relief ? 1 : 0, frames]),
};
