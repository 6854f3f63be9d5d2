// Uses the studio in Chromium as an artist would, from a server that knows nothing of WebAssembly.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { cleanUp, folder, lambent, origin, read, withPage } from "../play/browser.mjs";
import { art, crashingModel, texturedModel, tiledMap } from "./made_files.mjs";

const site = path.join(process.env.BUILD, "web");
fs.symlinkSync(site, path.join(folder, "studio"));
after(cleanUp);

const patience = 120_000;
const sprite = { "orb.png": art("orb.png"), "orb_n.png": art("orb_n.png") };
const write = (files) => Object.entries(files).forEach(([name, contents]) => fs.writeFileSync(path.join(folder, name), contents));

const withStudio = (use, options) => withPage(`${origin}studio/index.html`, { viewport: { width: 1280, height: 800 }, ...options }, async (page) => {
  page.setDefaultTimeout(patience);
  await reach(page, "empty");
  await use(page);
});

async function reach(page, state) {
  const reached = await page.locator(state === "empty" ? "[data-state=empty]" : "[data-state=built], [data-state=failed]").getAttribute("data-state");
  assert.equal(reached, state, await page.locator("#failure").textContent());
}

// Does something that starts a build, and waits for its end.
async function building(page, action, state = "built") {
  await page.evaluate(() => document.body.dataset.state === "empty" || (document.body.dataset.state = "waiting"));
  await action();
  await reach(page, state);
}

// A number stands for a file of that many mebibytes.
const drop = (page, files) => page.evaluate((entries) => {
  const dataTransfer = new DataTransfer(), mebibyte = new Blob([new Uint8Array(1 << 20)]);
  for (const [name, bytes] of entries) dataTransfer.items.add(new File(bytes.length === undefined ? Array(bytes).fill(mebibyte) : [new Uint8Array(bytes)], name));
  dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
}, Object.entries(files).map(([name, contents]) => [name, typeof contents === "number" ? contents : [...Buffer.from(contents)]]));

async function set(page, name, value) {
  const control = page.locator(`#setting-${name}`);
  await control.evaluate((element) => (element.closest("details").open = true));
  if (await control.evaluate((element) => element.matches("select"))) return control.selectOption(value);
  await control.fill(value);
  await control.press("Enter");
}

async function download(page, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: label, exact: true }).click()]);
  return fs.readFileSync(await file.path());
}

// Playwright's waitForFunction needs eval, which the page's security policy forbids.
async function until(isReady) {
  for (const deadline = Date.now() + patience; !(await isReady()); await setTimeout(50)) {
    assert.ok(Date.now() < deadline, "the picture never showed what was expected");
  }
}

const pictureOf = (page, id) => page.locator(id).evaluate((canvas) => canvas.toDataURL());
const changesFrom = (page, id, old) => until(async () => (await pictureOf(page, id)) !== old);
const isLit = (page, id) => until(() => page.locator(id).evaluate((canvas) =>
  new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size > 3));
const settingsShown = (page) => page.locator(".field label").evaluateAll((labels) => labels.map((label) => label.title));

test("the site is at most 4 MB gzipped, before examples and emulators", (context) => {
  const names = fs.readdirSync(site).filter((name) => name.includes(".") && !/^(gambatte|emulatorjs)/.test(name));
  const bytes = names.reduce((sum, name) => sum + gzipSync(fs.readFileSync(path.join(site, name))).length, 0);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(names.includes("lambent.wasm") && bytes <= 4e6);
});

test("a dropped sprite plays, outlives a reload, and downloads as the command line makes it", () => withStudio(async (page) => {
  await building(page, () => drop(page, sprite));
  await isLit(page, "#screen");
  await page.keyboard.down("ArrowUp");
  await page.locator("#pad [data-button=up].held").waitFor();
  await changesFrom(page, "#screen", await pictureOf(page, "#screen"));
  await page.keyboard.up("ArrowUp");

  // With this engine, the two programs agree to the byte.
  await building(page, () => set(page, "engine", "palette"));
  await building(page, () => set(page, "light-color", "80c0ff"));
  await page.reload();
  await reach(page, "built");
  assert.equal(await page.locator("#setting-light-color").inputValue(), "80c0ff");

  write({ ...sprite, "lambent.toml": await download(page, "lambent.toml") });
  lambent(...(await page.locator("#command").textContent()).split(" ").slice(1));
  assert.match(read("lambent.toml").toString(), /^light-color = .80c0ff/m);
  assert.ok((await download(page, "ROM")).equals(read("orb.gbc")));

  lambent("export", "./lambent.toml", "--for", "gbdk", "-o", "orb-gbdk");
  const exported = Object.entries(unzipSync(await download(page, "GBDK-2020 export")));
  assert.equal(exported.length, fs.readdirSync(path.join(folder, "orb-gbdk")).length);
  for (const [name, bytes] of exported) assert.equal(Buffer.from(bytes).toString(), read(name).toString(), name);

  const playPage = unzipSync(await download(page, "Play page"));
  assert.ok(Buffer.from(playPage["orb-page/index.html"]).includes(read("orb.gbc").toString("base64")));
  assert.ok(playPage["orb-page/lambent-emulator/core.js"]);
  assert.match((await download(page, "Report")).toString(), /^<!doctype html>/);
}));

test("settings show only where they apply, and the last change wins", () => withStudio(async (page) => {
  await building(page, () => drop(page, sprite));
  const shown = await settingsShown(page);
  for (const name of ["--engine", "--normals", "--look", "--second-light", "--palettes"]) assert.ok(shown.includes(name), name);
  for (const name of ["--views", "--triangles", "--second-azimuth"]) assert.ok(!shown.includes(name), name);

  await building(page, () => set(page, "second-light", "ff0000"));
  assert.ok((await settingsShown(page)).includes("--second-azimuth"));
  await building(page, async () => {
    await set(page, "engine", "compiled");
    await set(page, "engine", "direct");
  });
  assert.match(await page.locator("#summary").textContent(), /direct/);
  assert.ok(!(await settingsShown(page)).includes("--second-light"));
  assert.doesNotMatch((await download(page, "lambent.toml")).toString(), /^second-light/m);

  await building(page, () => set(page, "ambient", "blue"), "failed");
  assert.match(await page.locator("#failure").textContent(), /--ambient: 'blue' is not a colour\s+Write it in hexadecimal/);
}));

test("on a tablet, the light is dragged and the engines play side by side", () => withStudio(async (page) => {
  await building(page, () => page.getByRole("button", { name: "Orb" }).tap());
  assert.equal(await page.locator("#setting-layer").inputValue(), "sprites", "from the example's project file");
  await building(page, () => set(page, "layer", ""));
  assert.doesNotMatch((await download(page, "orb.toml")).toString(), /layer/);

  await page.getByRole("tab", { name: "Play" }).press("ArrowRight");
  await isLit(page, "#exact");
  for (const move of [() => page.locator("#light-field").tap({ position: { x: 180, y: 150 } }), () => page.locator("#lamp").press("ArrowUp")]) {
    const [exact, shown] = [await pictureOf(page, "#exact"), await pictureOf(page, "#shown")];
    await move();
    await changesFrom(page, "#exact", exact);
    await changesFrom(page, "#shown", shown);
  }

  await page.getByRole("tab", { name: "Engines" }).tap();
  await page.locator("[aria-label='Use direct']:enabled").waitFor();
  for (const engine of ["hicolor", "palette", "compiled", "direct"]) await isLit(page, `[aria-label='The ${engine} engine']`);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await building(page, () => page.getByRole("button", { name: "Use compiled" }).tap());
  assert.equal(await page.locator("#setting-engine").inputValue(), "compiled");
}, { viewport: { width: 820, height: 1180 }, hasTouch: true }));

test("a zipped model's missing texture is dropped in, and the Nintendo 64 takes its boot file once", () => withStudio(async (page) => {
  const model = Object.entries(texturedModel("maps/stone é.png")).map(([name, text]) => [`my model/${name}`, Buffer.from(text)]);
  await building(page, () => drop(page, { "model.zip": zipSync(Object.fromEntries(model)) }), "failed");
  assert.match(await page.locator("#failure-message").textContent(), /stone é\.png/);
  await building(page, () => page.getByRole("radio", { name: "Nintendo 64" }).check(), "failed");
  await building(page, () => drop(page, { "stone é.png": art("floor.png") }));
  await isLit(page, "#exact");
  await isLit(page, "#shown");
  assert.ok(await page.getByRole("heading", { name: "Reference picture" }).isVisible());

  const bootCode = Buffer.alloc(4096, 0x5a);
  bootCode.writeUInt32BE(0x80371240);
  bootCode.write(" Libdragon IPL3 ", 0x2d8);
  await building(page, async () => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.locator("#choose-boot").click()]);
    await chooser.setFiles({ name: "boot.z64", mimeType: "application/octet-stream", buffer: bootCode });
  });
  await page.reload();
  await reach(page, "built");
  assert.ok((await download(page, "ROM")).subarray(0x40, 0x1000).equals(bootCode.subarray(0x40)));
  assert.ok(unzipSync(await download(page, "libdragon export"))["pyramid-libdragon/pyramid.lambent"]);
}));

test("a folder with a Tiled map gets the lamp engine, and its lamp is dragged", () => withStudio(async (page) => {
  fs.mkdirSync(path.join(folder, "level"));
  write({ "level/room.tmj": tiledMap, "level/floor.png": art("floor.png"), "level/floor_n.png": art("floor_n.png") });
  await building(page, async () => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.locator("#choose-folder").click()]);
    await chooser.setFiles(path.join(folder, "level"));
  });
  await isLit(page, "#screen");
  assert.ok((await settingsShown(page)).includes("--radius"));
  await page.getByRole("tab", { name: "Light" }).click();
  await isLit(page, "#shown");
  const before = await pictureOf(page, "#shown");
  await page.locator("#light-field").click({ position: { x: 40, y: 40 } });
  await changesFrom(page, "#shown", before);
}));

test("bad and huge files are refused, and their names stay text", () => withStudio(async (page) => {
  const name = "<img src=x onerror=alert(1)>&amp;.glb", message = () => page.locator("#failure-message").textContent();
  await building(page, () => drop(page, { [name]: "glTF, but no more" }), "failed");
  assert.ok((await message()).startsWith(name));
  assert.equal(await page.locator("img[src=x]").count(), 0);
  await building(page, () => drop(page, { "huge.glb": 3000 }), "failed");
  assert.match(await message(), /huge\.glb.*limit/);
  await building(page, () => drop(page, { "deep.zip": zipSync({ "deep.dae": Buffer.from(crashingModel) }) }), "failed");
  assert.match(await message(), /made its reader crash/);
  await drop(page, { "cut.zip": zipSync(sprite).subarray(0, 200) });
  await page.getByText("cut.zip: this zip cannot be read").waitFor();
  await building(page, () => drop(page, sprite));
  await isLit(page, "#screen");
}));

// A zip of one of our examples, as its folder is.
function zipOf(example) {
  const home = new URL(`../../examples/${example}/`, import.meta.url).pathname;
  const names = fs.readdirSync(home, { recursive: true }).filter((name) => !/^(build|plugins)/.test(name) && fs.statSync(home + name).isFile());
  fs.cpSync(home, path.join(folder, example), { recursive: true });
  return zipSync(Object.fromEntries(names.map((name) => [`${example}/${name}`, fs.readFileSync(home + name)])));
}

test("a GB Studio game gives a plugin for the art that is ticked", () => withStudio(async (page) => {
  await building(page, () => drop(page, { "game.zip": zipOf("gbstudio") }));
  await isLit(page, "#screen");
  assert.ok(await page.getByLabel("crypt.png").isChecked());
  await page.getByLabel("yard.png").check();
  const plugin = unzipSync(await download(page, "GB Studio plugin"));

  const backgrounds = ["crypt", "yard"].map((name) => `gbstudio/assets/backgrounds/${name}.png`);
  lambent("export", ...backgrounds, "--for", "gbstudio", "-o", "gbstudio/plugins/lambent", "--replace");
  const home = path.join(folder, "gbstudio/plugins");
  const expected = fs.readdirSync(home, { recursive: true }).filter((name) => fs.statSync(path.join(home, name)).isFile());
  assert.deepEqual(Object.keys(plugin).sort(), expected.sort());
}));

test("a whole game's project has no ROM, and gives its exports", () => withStudio(async (page) => {
  await building(page, () => drop(page, { "game.zip": zipOf("dungeon") }), "failed");
  assert.match(await page.locator("#failure").textContent(), /whole game's assets.*\s+Download an export/);
  const names = Object.keys(unzipSync(await download(page, "RGBDS export")));
  for (const name of ["assets.inc", "crypt.asm", "hero.asm"]) assert.ok(names.includes(`dungeon-rgbds/${name}`), name);
}));
