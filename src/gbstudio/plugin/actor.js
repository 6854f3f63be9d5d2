/* global lambent, module */
/** @type {StudioEvent<{ actorId: string, palette: number, state: string }>} */
module.exports = {
  id: "EVENT_LAMBENT_ACTOR",
  name: "Light an Actor",
  groups: lambent.groups,
  fields: [
    { key: "actorId", label: "Actor", type: "actor", defaultValue: "$self$" },
    {
      key: "palette",
      label: "Its sprite palette",
      description: "Every sprite in this palette takes the light where this actor stands.",
      type: "select",
      options: [1, 2, 3, 4, 5, 6, 7, 8].map((number) => [number, `Palette ${number}`]),
      defaultValue: 1,
    },
    {
      key: "state",
      label: "Light",
      type: "select",
      options: [
        ["on", "On"],
        ["off", "Off"],
      ],
      defaultValue: "on",
    },
  ],
  compile: ({ actorId, palette, state }, helpers) =>
    lambent.call(helpers, "actor", [Number(palette) - 1, state === "off" ? lambent.noActor : { actor: actorId }]),
};
