// Runs an exported plugin's events against a stand-in for GB Studio's script builder. Usage: events_test.mjs LAMBENT
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import vm from "node:vm";
import zlib from "node:zlib";

const game = fs.mkdtempSync(path.join(os.tmpdir(), "lambent-"));
// Debian 12's Node.js 18 has no Array.prototype.with.
const withByte = (bytes, place, byte) => bytes.map((old, index) => (index === place ? byte : old));
process.on("exit", () => fs.rmSync(game, { recursive: true }));
fs.cpSync(fileURLToPath(new URL("../../examples/gbstudio", import.meta.url)), game, { recursive: true });
const inputs = ["assets/backgrounds/crypt.png", "assets/sprites/hero.png", "models/goblet.obj", "--views", "2"];
execFileSync(process.argv[2], ["export", ...inputs, "--for", "gbstudio", "-o", "plugins/lambent"], { cwd: game });

const resource = (name) => JSON.parse(fs.readFileSync(path.join(game, `${name}.gbsres`)));
const expandRuns = (text) =>
  [...text.matchAll(/(..)(?:!|(\w+)\+)/g)].flatMap(([, byte, count]) =>
    Array(parseInt(count ?? "1", 16)).fill(parseInt(byte, 16)),
  );

// The example's PNGs have one byte for each pixel, which is its shade or 4 for clear, and no filters.
function readTile(name) {
  const png = fs.readFileSync(path.join(game, "assets", name));
  const bytes = zlib.inflateSync(png.subarray(png.indexOf("IDAT") + 4));
  const stride = png.readUInt32BE(16) + 1;
  return (left, top, rows, index = (shade) => shade) =>
    Array.from({ length: 2 * rows }, (_, i) => {
      const start = (top + (i >> 1)) * stride + 1 + left;
      return bytes.subarray(start, start + 8).reduce((byte, shade) => 2 * byte + ((index(shade) >> (i & 1)) & 1), 0);
    });
}

// The left half of the hero, which GB Studio mirrors for the right.
const hero = {
  ...resource("assets/sprites/hero.png"),
  vramData: [readTile("sprites/hero.png")(0, 0, 16, (shade) => [1, 2, 3, 3, 0][shade]), []],
  metasprites: [
    [
      { x: 16, y: 8, tile: 0, props: 0x20 },
      { x: -8, y: 0, tile: 0, props: 0 },
    ],
    [],
  ],
  metaspritesOrder: [0, 1],
};

function compiledScene(name, art) {
  const scene = resource(`project/scenes/${name}/scene`);
  const attributes = expandRuns(resource(`assets/backgrounds/${art}.png`).tileColors);
  const tileAt = readTile(`backgrounds/${art}.png`);
  const cells = attributes.map((_, i) => tileAt(8 * (i % scene.width), 8 * Math.floor(i / scene.width), 8).join());
  const tiles = [...new Set(cells)];
  const background = {
    vramData: [tiles.join().split(",").map(Number), []],
    tilemap: { data: cells.map((cell) => tiles.indexOf(cell)) },
    tilemapAttr: { data: attributes },
  };
  return { ...scene, collisions: expandRuns(scene.collisions), background, playerSprite: hero, sprites: [] };
}
const [crypt, treasure] = [compiledScene("crypt", "crypt"), compiledScene("treasure", "niche")];
const withArt = (scene, change) => ({ scene: { ...scene, background: { ...scene.background, ...change } } });
const written = {};

const defaults = (fields) =>
  Object.assign({}, ...fields.map((field) => (field.fields ? defaults(field.fields) : { [field.key]: field.defaultValue })));

// Gives the function that the event calls, and the stack that it finds.
function compile(name, input = {}, project = {}) {
  const module = {};
  vm.runInNewContext(fs.readFileSync(path.join(game, `plugins/lambent/events/eventLambent${name}.js`), "utf8"), { module });
  const stack = [];
  const locals = {};
  let call;
  module.exports.compile(
    { ...defaults(module.exports.fields), ...input },
    {
      LATEST_PROJECT_VERSION: "4.2.0",
      settings: resource("project/settings"),
      palettes: ["floor", "wall", "grass"].map((id) => resource(`project/palettes/${id}`)),
      sprites: [hero],
      additionalOutput: {},
      writeAsset: (file, text) => (written[file] = text),
      scene: crypt,
      entityType: "scene",
      _stackPushConst: (value) => stack.push(value),
      _stackPush: (local) => stack.push(locals[local]),
      _declareLocal: (local) => local,
      variableSetToScriptValue: (local, value) => (locals[local] = `$${value.value}`),
      actorPushById: (id) => stack.push(`@${id}`),
      _callNative: (symbol) => (call = [symbol, ...stack].join(" ")),
      _stackPop: (count) => (stack.length -= count),
      ...project,
    },
  );
  assert.equal(stack.length, 0);
  return call;
}

const number = (value) => ({ type: "number", value });
assert.equal(compile("Scene"), "lambent_event_scene 1");
assert.equal(compile("Scene", { state: "off" }), "lambent_event_scene 0");
assert.equal(compile("Sun", { relief: true, frames: number(90) }), "lambent_event_sun 255 255 255 315 1 90");
assert.equal(compile("Time", { hour: { type: "variable", value: "7" } }), "lambent_event_time $7 0 0 0");
assert.equal(compile("Lamp"), "lambent_event_lamp 0 @player 0 0 40 0 255 223 172");
assert.equal(compile("Lamp", { lamp: 4, state: "place" }), "lambent_event_lamp 3 255 80 72 40 0 255 223 172");
assert.equal(compile("Lamp", { lamp: 2, state: "off" }), "lambent_event_lamp 1 255 0 0 0 0 0 0 0");
assert.equal(compile("Actor", { palette: 3 }), "lambent_event_actor 2 @$self$ ___bank_lambent_sprites _lambent_sprites");
assert.match(compile("Actor", { state: "off" }), /^lambent_event_actor 0 255 /);
assert.equal(compile("Object", {}, { scene: treasure }), "lambent_event_object 1 256 315 0");
assert.equal(compile("Object", { state: "off" }), "lambent_event_object 0 0 0 0");

// Each half of the hero keeps its shape, and is lighter when the light is on its side.
const source = written["lambent_pieces1.c"];
const pieces = [...source.matchAll(/\{0,(\d+),(\d+), \{(.*?)\}\}/g)].map(([, attributes, twin, names]) => ({
  fields: [Number(attributes), Number(twin)],
  ways: names.split(",").map((name) => JSON.parse(`[${source.match(`${name}\\[\\] = \\{(.*?)\\}`)[1]}]`)),
}));
const shape = (bytes) => bytes.map((byte, i) => byte | bytes[i ^ 1]);
const darkness = (bytes) => bytes.reduce((sum, byte, i) => sum + (byte.toString(2).split("1").length - 1) * (1 + (i & 1)), 0);
assert.deepEqual(
  pieces.map(({ fields }) => fields),
  [
    [0x20, 0],
    [0, 1],
  ],
);
for (const { ways } of pieces) {
  assert.deepEqual(ways[8], hero.vramData[0]);
  for (const bytes of ways) assert.deepEqual(shape(bytes), shape(ways[8]));
}
const [right, left] = pieces.map(({ ways }) => darkness(ways[0]) - darkness(ways[4]));
assert.ok(right < -10 && left > 10, `${right} and ${left}`);
assert.throws(() => compile("Actor", {}, { sprites: [{ ...hero, vramData: [withByte(hero.vramData[0], 9, 0), []] }] }), /hero has changed/);

assert.throws(() => compile("Object", { x: 7 }, { scene: treasure }), /7,5.*export again, with the model goblet/);
assert.throws(() => compile("Object", {}, { scene: { ...treasure, type: "LOGO" } }), /export again/);
assert.throws(() => compile("Object", {}, { scene: { ...treasure, paletteIds: ["grass"] } }), /palettes.*have changed/);
const crowded = [treasure.background.vramData[0], Array(16 * 150).fill(0)];
assert.throws(() => compile("Object", {}, withArt(treasure, { vramData: crowded })), /smaller --size/);
const repainted = [withByte(crypt.background.vramData[0], 3, 0x5a), []];
assert.throws(() => compile("Scene", {}, withArt(crypt, { vramData: repainted })), /background.*changed.*export again/);

assert.throws(() => compile("Lamp", { radius: number(60) }), /--radius/);
assert.throws(() => compile("Sun", {}, { settings: { colorMode: "mono" } }), /Color Mode/);
assert.throws(() => compile("Sun", {}, { LATEST_PROJECT_VERSION: "4.3.0" }), /GB Studio 4\.2/);
assert.throws(() => compile("Scene", {}, { entityType: "customEvent" }), /On Init/);
for (const [change, message] of [
  [{ id: "yard" }, /not in the plugin/],
  [{ backgroundId: "yard-art" }, /background.*export again/],
  [{ paletteIds: ["", "dmg"] }, /palettes.*export again/],
  [{ parallax: [{}] }, /parallax/],
  [{ collisions: [0, ...crypt.collisions.slice(1)] }, /collisions.*export again/],
]) {
  assert.throws(() => compile("Scene", {}, { scene: { ...crypt, ...change } }), message);
}
