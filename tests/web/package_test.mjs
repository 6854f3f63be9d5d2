// Installs the packed tarball away from the checkout, and holds it against the native program.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { posixWord } from "../../web/npm/windows_paths.js";
import { art, crashingModel, plyModel, texturedModel } from "./made_files.mjs";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "lambent é ü-"));
const at = (name) => path.join(folder, name);
const read = (name) => fs.readFileSync(at(name));
after(() => fs.rmSync(folder, { recursive: true }));

const files = { "package.json": "{}", "mes dessins/orbé.png": art("orb.png"), "mes dessins/orbé_n.png": art("orb_n.png"),
  "pierre à feu.png": art("floor.png"), "shape.ply": plyModel, "deep.dae": crashingModel, ...texturedModel("pierre à feu.png") };
fs.mkdirSync(at("mes dessins"));
for (const [name, contents] of Object.entries(files)) fs.writeFileSync(at(name), contents);
const tarball = fs.readdirSync(process.env.BUILD).find((name) => /^lambent-.*\.tgz$/.test(name));
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", path.join(process.env.BUILD, tarball)], { cwd: folder });

const sprite = "mes dessins/orbé.png", teapot = path.join(process.env.BUILD, "examples/teapot.glb");
const installed = at("node_modules/.bin/lambent");
const options = { cwd: folder, encoding: "utf8", env: { ...process.env, XDG_DATA_HOME: at("data"), N64_INST: "" } };
function run(program, words) {
  const { status, stdout, stderr } = spawnSync(program, words, options);
  return { status, stdout, stderr };
}
function succeed(program, ...words) {
  const { status, stderr } = run(program, words);
  assert.equal(status, 0, stderr);
}

test("npx builds a sprite to the native program's bytes", () => {
  succeed("npx", "--offline", "lambent", "build", sprite, "-o", "sortie é/orb.gbc", "--engine", "palette");
  succeed(process.env.LAMBENT, "build", sprite, "-o", "native/orb.gbc", "--engine", "palette");
  assert.ok(read("sortie é/orb.gbc").equals(read("native/orb.gbc")));
});

for (const words of [
  [sprite, "-o", "sprite.gbc"],
  [teapot, "-o", "model.gbc"],
  [teapot, "-o", "model.gbc", "--views", "2", "--size", "64", "--engine", "compiled"],
  [teapot, "-o", "model.z64"],
  ["pyramid.obj", "-o", "model.gbc", "--views", "2", "--engine", "palette"],
  ["shape.ply", "-o", "model.gbc", "--views", "2", "--engine", "direct", "--size", "48"],
]) {
  test(`within 0.1 dB of the native program: ${path.basename(words[0])} ${words.slice(1).join(" ")}`, (context) => {
    const [ours, native] = [installed, process.env.LAMBENT].map((program) => {
      succeed(program, "build", ...words, "--report", "report.json");
      return JSON.parse(read("report.json")).relit_psnr;
    });
    context.diagnostic(`${ours} dB, and natively ${native} dB`);
    assert.ok(Math.abs(ours - native) <= 0.1);
  });
}

test("every command that needs no emulator writes its files", () => {
  succeed(installed, "init", sprite, "--engine", "palette");
  succeed(installed, "build", "lambent.toml", "-o", at("a.gbc"), "--report", "a.html", "--depfile", "a.d", "--symbols", "a.sym");
  assert.match(read("a.d").toString(), /orbé_n\.png/);
  succeed(installed, "preview", "a.gbc", "-o", "site/index.html");
  assert.ok(fs.existsSync(at("site/lambent-emulator/core.js")));
  succeed(installed, "inspect", sprite, "-o", "sheet.png");
  assert.equal(read("sheet.png").toString("latin1", 1, 4), "PNG");
  succeed(installed, "palette", "--albedo", sprite, "--normal", "mes dessins/orbé_n.png", "--colors", "8", "-o", "palette");
  succeed(installed, "export", "pyramid.obj", "--for", "libdragon", "-o", "n64");
  assert.ok(fs.existsSync(at("n64/pyramid.lambent")));
  for (const toolChain of ["gbdk", "rgbds"]) {
    const [ours, native] = [installed, process.env.LAMBENT].map((program, index) => {
      succeed(program, "export", "lambent.toml", "--for", toolChain, "--name", "orb", "-o", toolChain + index);
      return read(`${toolChain}${index}/orb.lambent`).toString();
    });
    assert.equal(ours, native, "a manifest holds the checksum of each file");
  }
});

test("errors and exit codes are the native program's, and no input is overwritten", () => {
  fs.linkSync(at(sprite), at("link.png"));
  for (const words of [["build", "absent é.glb", "-o", "x.gbc"], ["build", sprite, "-o", "x.gbc", "--views", "4"],
    ["inspect", sprite, "-o", "link.png"], ["build", "pyramid.mtl", "-o", "x.nes"], ["build", "deep.dae", "-o", "x.gbc"]]) {
    const ours = run(installed, words);
    assert.notEqual(ours.status, 0);
    assert.deepEqual(ours, run(process.env.LAMBENT, words));
  }
  assert.deepEqual(run(installed, ["--help"]), run(process.env.LAMBENT, ["--help"]));
});

test("a picture of a ROM is refused, with what to do instead", () => {
  const { status, stderr } = run(installed, ["preview", "native/orb.gbc", "-o", "orb.png"]);
  assert.equal(status, 1);
  assert.match(stderr, /need an emulator.*\n.*\.html/);
});

test("--watch builds again after a save", { timeout: 120_000 }, async () => {
  const watcher = spawn(installed, ["build", sprite, "-o", "watched.gbc", "--watch"], options);
  const built = async () => {
    while (!String(await once(watcher.stdout, "data")).includes("watching"));
    return read("watched.gbc");
  };
  try {
    const first = await built();
    fs.writeFileSync(at(sprite), art("orb_n.png"));
    assert.ok(!(await built()).equals(first));
  } finally {
    watcher.kill();
  }
});

test("Windows paths become POSIX ones", () => {
  assert.deepEqual(posixWord("art\\é a.png", "C:"), { word: "art/é a.png", mount: undefined });
  assert.deepEqual(posixWord("c:\\art\\a.png", "C:"), { word: "/art/a.png", mount: undefined });
  assert.deepEqual(posixWord("--sky=d:\\sky.hdr", "C:"), { word: "--sky=/D:/sky.hdr", mount: "D:" });
  assert.deepEqual(posixWord("a:b", "C:"), { word: "a:b", mount: undefined });
});
