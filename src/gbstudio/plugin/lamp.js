/* global exported, lambent, module */
/** @typedef {Record<"x" | "y" | "radius" | "flicker" | "red" | "green" | "blue", ScriptValue>} LampNumbers */

/** @param {string[]} states */
const when = (...states) => [{ key: "state", in: states }];
const whenOn = when("actor", "place");

/** @type {StudioEvent<LampNumbers & { lamp: number, state: string, actorId: string }>} */
module.exports = {
  id: "EVENT_LAMBENT_LAMP",
  name: "Lamp",
  groups: lambent.groups,
  fields: [
    {
      key: "lamp",
      label: "Lamp",
      type: "select",
      options: [1, 2, 3, 4].map((number) => [number, `Lamp ${number}`]),
      defaultValue: 1,
    },
    {
      key: "state",
      label: "Where",
      type: "select",
      options: [
        ["actor", "On an actor"],
        ["place", "At a place"],
        ["off", "Off"],
      ],
      defaultValue: "actor",
    },
    { key: "actorId", label: "Actor", type: "actor", defaultValue: "player", conditions: when("actor") },
    {
      type: "group",
      conditions: when("place"),
      fields: [lambent.valueField("x", "X in pixels", 80, 2040), lambent.valueField("y", "Y in pixels", 72, 2040)],
    },
    {
      type: "group",
      conditions: whenOn,
      fields: [
        lambent.valueField("radius", "Radius", Math.min(40, exported.radius), exported.radius),
        lambent.valueField("flicker", "Flicker", 0, 16, { description: "By how many pixels the radius wavers." }),
      ],
    },
    { ...lambent.colorFields(exported.lampColor), conditions: whenOn },
  ],
  compile: (input, helpers) => {
    const lamp = Number(input.lamp) - 1;
    if (input.state === "off") return lambent.call(helpers, "lamp", [lamp, lambent.noActor, 0, 0, 0, 0, 0, 0, 0]);
    const { radius, flicker, red, green, blue } = input;
    if (radius.type === "number" && radius.value > exported.radius) {
      throw new Error(
        `A lamp has a radius of ${radius.value}, and the plugin is for up to ${exported.radius}. ` +
          "Make it smaller, or run lambent export again with a larger --radius, up to 72.",
      );
    }
    const where = input.state === "place" ? [lambent.noActor, input.x, input.y] : [{ actor: input.actorId }, 0, 0];
    return lambent.call(helpers, "lamp", [lamp, ...where, radius, flicker, red, green, blue]);
  },
};
