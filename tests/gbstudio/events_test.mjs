// Runs an exported plugin's events against a stand-in for GB Studio's script builder. Usage: events_test.mjs LAMBENT
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import vm from "node:vm";

const game = fs.mkdtempSync(path.join(os.tmpdir(), "lambent-"));
process.on("exit", () => fs.rmSync(game, { recursive: true }));
fs.cpSync(fileURLToPath(new URL("../../examples/gbstudio", import.meta.url)), game, { recursive: true });
execFileSync(process.argv[2], ["export", "assets/backgrounds/crypt.png", "--for", "gbstudio", "-o", "plugins/lambent"], {
  cwd: game,
});

const crypt = JSON.parse(fs.readFileSync(path.join(game, "project/scenes/crypt/scene.gbsres")));
crypt.collisions = [...crypt.collisions.matchAll(/(..)(?:!|(\w+)\+)/g)].flatMap(([, byte, count]) =>
  Array(parseInt(count ?? "1", 16)).fill(parseInt(byte, 16)),
);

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
      settings: { colorMode: "mixed" },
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
assert.equal(compile("Actor", { palette: 3 }), "lambent_event_actor 2 @$self$");
assert.equal(compile("Actor", { state: "off" }), "lambent_event_actor 0 255");

assert.throws(() => compile("Lamp", { radius: number(60) }), /--radius/);
assert.throws(() => compile("Sun", {}, { settings: { colorMode: "mono" } }), /Color Mode/);
assert.throws(() => compile("Sun", {}, { LATEST_PROJECT_VERSION: "4.3.0" }), /GB Studio 4\.2/);
assert.throws(() => compile("Scene", {}, { entityType: "customEvent" }), /On Init/);
for (const [change, message] of [
  [{ id: "yard" }, /not in the plugin/],
  [{ backgroundId: "yard-art" }, /not in the plugin/],
  [{ parallax: [{}] }, /parallax/],
  [{ collisions: [0, ...crypt.collisions.slice(1)] }, /collisions.*export again/],
]) {
  assert.throws(() => compile("Scene", {}, { scene: { ...crypt, ...change } }), message);
}
