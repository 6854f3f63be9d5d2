/* global exported, lambent, module */
/** @param {number[]} collisions */
const wallChecksum = (collisions) =>
  lambent.numbers(collisions).reduce((sum, cell, i) => ((cell & 15) === 15 ? (sum * 31 + i + 1) % 65521 : sum), 0);

/**
 * What the scene's sprites take of each VRAM bank, as GB Studio loads them.
 * @param {StudioScene} scene
 */
const spriteTiles = ({ playerSprite, sprites, actorsExclusiveLookup }) => {
  /** @param {StudioSprite} [sprite] */
  const tiles = (sprite) => (sprite ? Math.max(sprite.vramData[0].length, sprite.vramData[1].length) / 16 : 0);
  const { player = 0, ...others } = { ...actorsExclusiveLookup };
  const each = [Math.max(player, tiles(playerSprite)), ...Array.from(sprites, tiles), ...Object.values(others)];
  return each.reduce((sum, count) => sum + count);
};

/** @param {Helpers} helpers */
const sceneNumber = (helpers) => {
  lambent.needScene(helpers, "Light This Scene");
  const { scene } = helpers;
  const known = exported.scenes[scene.id];
  if (scene.type === "LOGO" || scene.parallax?.length) {
    throw new Error(`The scene ${scene.name} cannot be lit. Take its parallax away, and do not make it a logo.`);
  }
  if (!known) {
    throw new Error(`The scene ${scene.name} is not in the plugin. ${lambent.exportAgain}, with its background.`);
  }
  lambent.checkArt(helpers, known.art);
  if (known.walls !== wallChecksum(scene.collisions)) {
    throw new Error(`The collisions of the scene ${scene.name} have changed. ${lambent.exportAgain}.`);
  }
  // As lambent_light_room counts them: sprites share their tiles from 124 to 188 with the light's 187.
  const mostSpriteTiles = 124 + 187 - known.tiles;
  if (Math.min(spriteTiles(scene), 188) > mostSpriteTiles) {
    throw new Error(
      `The sprites of the scene ${scene.name} take ${spriteTiles(scene)} tiles, and the light leaves them ` +
        `${mostSpriteTiles}. Use fewer sprite sheets there, or repeat more of the background's tiles.`,
    );
  }
  return known.number;
};

/** @type {StudioEvent<{ state: string }>} */
module.exports = {
  id: "EVENT_LAMBENT_SCENE",
  name: "Light This Scene",
  groups: lambent.groups,
  fields: [lambent.stateField()],
  compile: (input, helpers) => lambent.call(helpers, "scene", [input.state === "off" ? 0 : sceneNumber(helpers)]),
};
