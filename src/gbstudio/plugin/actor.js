/* global lambent, module, shadings */
// The export has shaded whole frames. This cuts those into the tiles that GB Studio made, for lambent_actors.c.
const directions = 8;
const mostTwins = 4; // in a frame
const mostBytesInAFile = 12000;
const listSymbol = "lambent_sprites";

/**
 * One of a frame's hardware sprites. Its `shades` are as it shows them, and `shown` has the place in the picture of each
 * pixel that nothing hides.
 * @typedef {{ x: number, y: number, tile: number, attributes: number, shades: number[], shown: number[] }} Piece
 */

/**
 * The first piece is in front. The picture has the form of those in `shadings`.
 * @type {(pieces: Piece[]) => string}
 */
const compose = (pieces) => {
  const pixels = pieces.flatMap((piece) =>
    piece.shades.flatMap((shade, i) => (shade ? [{ piece, i, shade, x: piece.x + (i & 7), y: piece.y + (i >> 3) }] : [])),
  );
  if (pixels.length === 0) return "";
  const [xs, ys] = [pixels.map(({ x }) => x), pixels.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const stride = Math.max(...xs) - left + 2;
  const digits = Array.from(`${"0".repeat(stride - 1)}/`.repeat(Math.max(...ys) - top + 1));
  for (const { piece, i, shade, x, y } of pixels) {
    const place = (y - top) * stride + x - left;
    if (digits[place] !== "0") continue;
    digits[place] = String(shade);
    piece.shown[i] = place;
  }
  return digits.join("");
};

/**
 * The bytes of a tile that these pieces share. A pixel changes only if all that show it agree.
 * @type {(pieces: Piece[], picture: string) => number[]}
 */
const shadedBytes = (pieces, picture) => {
  const size = pieces[0].shades.length;
  const bytes = Array(size / 4).fill(0);
  for (let i = 0; i < size; ++i) {
    const places = pieces.map((piece) => piece.shown[lambent.flipped(i, size, piece.attributes)]);
    const wanted = new Set(places.filter((place) => place !== undefined).map((place) => Number(picture[place])));
    const shade = wanted.size === 1 ? [...wanted][0] : pieces[0].shades[lambent.flipped(i, size, pieces[0].attributes)];
    for (const plane of [0, 1]) bytes[2 * (i >> 3) + plane] |= ((shade >> plane) & 1) << (7 - (i & 7));
  }
  return bytes;
};

/**
 * Pieces of one tile go together, unless they are flipped differently and can have a twin.
 * @type {(pieces: Piece[]) => { pieces: Piece[], isTwin: boolean }[]}
 */
const groupByTile = (pieces) => {
  /** @type {{ pieces: Piece[], isTwin: boolean }[]} */
  const groups = [];
  for (const piece of pieces) {
    const same = groups.filter(({ pieces: [first] }) => first.tile === piece.tile && !((first.attributes ^ piece.attributes) & 8));
    const isFull = groups.filter(({ isTwin }) => isTwin).length === mostTwins;
    const group = same.find((each) => each.pieces[0].attributes === piece.attributes) ?? (isFull ? same[0] : undefined);
    if (group) group.pieces.push(piece);
    else groups.push({ pieces: [piece], isTwin: same.length > 0 });
  }
  return groups;
};

// C files of pieces and their pixels, each of which fits a ROM bank.
class PieceFiles {
  /** @type {string[]} */
  texts = [];
  /** @type {Map<string, string>} */
  tiles = new Map();
  size = Infinity;
  frames = 0;

  /** @type {(pieces: { fields: number[], tiles: number[][] }[]) => string} */
  addFrame(pieces) {
    const size = pieces.reduce((sum, { tiles }) => sum + 3 + tiles.length * (2 + tiles[0].length), 21);
    if (this.size + size > mostBytesInAFile) {
      this.texts.push("");
      this.tiles.clear();
      this.size = 0;
    }
    this.size += size;
    let text = "";
    /** @param {number[]} bytes */
    const nameOf = (bytes) => {
      if (!this.tiles.has(bytes.join())) {
        text += `static const UBYTE pixels${this.texts.length}_${this.tiles.size}[] = {${bytes}};\n`;
        this.tiles.set(bytes.join(), `pixels${this.texts.length}_${this.tiles.size}`);
      }
      return this.tiles.get(bytes.join());
    };
    const rows = pieces.map(({ fields, tiles }) => `    {${fields}, {${tiles.map(nameOf)}}},\n`).join("");
    const symbol = `lambent_frame${++this.frames}`;
    text += `BANKREF(${symbol})\nconst lambent_piece_t ${symbol}[] = {\n${rows}    {LAMBENT_LAST_PIECE}};\n`;
    this.texts[this.texts.length - 1] += text;
    return symbol;
  }
}

/**
 * Gives the symbol of each frame's pieces, in the engine's order.
 * @type {(sprite: StudioSprite, pieceTiles: number, files: PieceFiles) => { frames: string[], twinTiles: number }}
 */
const shadeSprite = (sprite, pieceTiles, files) => {
  const banks = [0, 1].map((bank) => lambent.numbers(sprite.vramData[bank]));
  /** @type {Record<number, number>} */
  const twins = {};
  const frames = Array.from(sprite.metasprites, (metasprite) => {
    let [x, y] = [0, 0];
    const pieces = Array.from(metasprite, ({ x: dx, y: dy, tile, props }) => {
      const bytes = banks[(props >> 3) & 1].slice(16 * tile, 16 * (tile + pieceTiles));
      const attributes = props & 0x68;
      return { x: (x += dx), y: (y += dy), tile, attributes, shades: lambent.tileShades(bytes, attributes), shown: [] };
    });
    const drawn = compose(pieces);
    const shaded = drawn ? shadings[sprite.id]?.[drawn] : Array(directions).fill("");
    if (!shaded) throw new Error(`The sprite ${sprite.name} has changed. ${lambent.exportAgain}.`);
    return files.addFrame(
      groupByTile(pieces).map((group) => {
        const { tile, attributes } = group.pieces[0];
        const twin = group.isTwin ? (twins[256 * tile + attributes] ??= Object.keys(twins).length * pieceTiles + 1) : 0;
        const tiles = [...shaded, drawn].map((picture) => shadedBytes(group.pieces, picture));
        return { fields: [tile, attributes, twin], tiles };
      }),
    );
  });
  // Pieces of two tiles start at an even one, and so must the next actor's twins.
  const twinTiles = Math.min((Object.keys(twins).length * pieceTiles + 1) & ~1, 254);
  return { frames: lambent.numbers(sprite.metaspritesOrder).map((index) => frames[index]), twinTiles };
};

/** @param {Helpers} helpers */
const writeShadings = (helpers) => {
  const heading = '#pragma bank 255\n\n#include "lambent.h"\n\n';
  const files = new PieceFiles();
  let [text, rows] = ["", ""];
  for (const sprite of Array.from(helpers.sprites).filter(({ id }) => id in shadings)) {
    const { symbol } = sprite;
    const pieceTiles = (sprite.spriteMode ?? helpers.settings.spriteMode) === "8x8" ? 1 : 2;
    const { frames, twinTiles } = shadeSprite(sprite, pieceTiles, files);
    if (frames.length === 0) continue;
    text += `BANKREF_EXTERN(${symbol})\nextern const spritesheet_t ${symbol};\n`;
    for (const frame of new Set(frames)) text += `BANKREF_EXTERN(${frame})\nextern const lambent_piece_t ${frame}[];\n`;
    text += `static const far_ptr_t frames_of_${symbol}[] = {${frames.map((frame) => `TO_FAR_PTR_T(${frame})`)}};\n\n`;
    rows += `    {TO_FAR_PTR_T(${symbol}), frames_of_${symbol}, ${pieceTiles}, ${twinTiles}},\n`;
  }
  text += `BANKREF(${listSymbol})\nconst lambent_sprite_t ${listSymbol}[] = {\n${rows}    {{0}}};\n`;
  helpers.writeAsset(`${listSymbol}.c`, heading + text);
  files.texts.forEach((pieces, i) => helpers.writeAsset(`lambent_pieces${i + 1}.c`, heading + pieces));
};

/** @type {StudioEvent<{ actorId: string, palette: number, state: string }>} */
module.exports = {
  id: "EVENT_LAMBENT_ACTOR",
  name: "Light an Actor",
  groups: lambent.groups,
  fields: [
    {
      key: "actorId",
      label: "Actor",
      description: "If you gave its sprite to lambent export, its lit side turns to the light.",
      type: "actor",
      defaultValue: "$self$",
    },
    {
      key: "palette",
      label: "Its sprite palette",
      description: "Every sprite in this palette takes the light's strength where this actor stands.",
      type: "select",
      options: [1, 2, 3, 4, 5, 6, 7, 8].map((number) => [number, `Palette ${number}`]),
      defaultValue: 1,
    },
    lambent.stateField(),
  ],
  compile: ({ actorId, palette, state }, helpers) => {
    const actor = state === "off" ? lambent.noActor : { actor: actorId };
    lambent.call(helpers, "actor", [Number(palette) - 1, actor, `___bank_${listSymbol}`, `_${listSymbol}`]);
    if (!helpers.additionalOutput[`${listSymbol}.c`]) writeShadings(helpers);
  },
};
