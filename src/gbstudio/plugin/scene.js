/* global exported, lambent, module */
const exportAgain = "Save the project, and run lambent export again";

/** @param {number[]} collisions */
const wallChecksum = (collisions) =>
  Array.from(collisions).reduce((sum, cell, i) => ((cell & 15) === 15 ? (sum * 31 + i + 1) % 65521 : sum), 0);

/** @param {Helpers} helpers */
const sceneNumber = ({ scene, entityType }) => {
  if (entityType === "customEvent") {
    throw new Error("Light This Scene cannot be in a shared script. Put it in the scene's On Init.");
  }
  const known = exported.scenes[scene.id];
  if (!known || known.background !== scene.backgroundId) {
    throw new Error(`The scene ${scene.name} is not in the plugin. ${exportAgain}, with its background.`);
  }
  if (scene.type === "LOGO" || scene.parallax?.length) {
    throw new Error(`The scene ${scene.name} cannot be lit. Take its parallax away, and do not make it a logo.`);
  }
  if (known.walls !== wallChecksum(scene.collisions)) {
    throw new Error(`The collisions of the scene ${scene.name} have changed. ${exportAgain}.`);
  }
  return known.number;
};

/** @type {StudioEvent<{ state: string }>} */
module.exports = {
  id: "EVENT_LAMBENT_SCENE",
  name: "Light This Scene",
  groups: lambent.groups,
  fields: [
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
  compile: (input, helpers) => lambent.call(helpers, "scene", [input.state === "off" ? 0 : sceneNumber(helpers)]),
};
