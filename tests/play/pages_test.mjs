// Opens the play page and the report in headless Chromium, from a server on this machine.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const { chromium } = createRequire(import.meta.url)(process.env.PLAYWRIGHT);
const markup = `</title></script><img src=x onerror="document.title=1">'&amp; {{rom}} \${x} é`;
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "lambent-pages-"));
const lambent = (...words) => execFileSync(process.env.LAMBENT, words, { cwd: folder });
const read = (name) => fs.readFileSync(path.join(folder, name));

const teapot = path.join(process.env.EXAMPLES, "teapot.glb");
const romName = "a&b 'c' #1.gbc";
lambent("build", teapot, "-o", romName, "--views", "4", "--title", markup, "--report", "report.html");
lambent("preview", romName, "-o", "mgba.png");
lambent("preview", romName, "-o", "site/index.html", "--title", markup);

// The same ROM without Lambent's maker code stands for a user's own game.
const game = read(romName).fill(0, 0x13f, 0x143);
game[0x14d] = game.subarray(0x134, 0x14d).reduce((sum, byte) => sum - byte - 1, 0);
fs.writeFileSync(path.join(folder, "game.gbc"), game);
lambent("preview", "game.gbc", "-o", "game.png");
lambent("preview", "game.gbc", "-o", "site/game.html");

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".txt": "text/plain" };
const server = http.createServer((request, response) => {
  const file = path.join(folder, path.posix.normalize(request.url));
  const found = fs.existsSync(file);
  response.writeHead(found ? 200 : 404, { "Content-Type": types[path.extname(file)] ?? "text/plain" });
  response.end(found ? fs.readFileSync(file) : "");
});
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${server.address().port}/`;
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-quic", "--enable-unsafe-swiftshader"],
});
const scratchPage = await browser.newPage();

// The RGBA of a PNG, at the size of a Game Boy's screen.
async function pixelsOf(png) {
  return Buffer.from(await scratchPage.evaluate(async (url) => {
    const context = new OffscreenCanvas(160, 144).getContext("2d");
    context.imageSmoothingEnabled = false;
    context.drawImage(await createImageBitmap(await (await fetch(url)).blob()), 0, 0, 160, 144);
    return btoa(String.fromCharCode(...context.getImageData(0, 0, 160, 144).data));
  }, `data:image/png;base64,${png.toString("base64")}`), "base64");
}

const screenOf = async (page) => pixelsOf(await page.locator(".screen").screenshot());

// Which pixels differ from the corner's, which is the background.
const outlineOf = (pixels) => Buffer.from(new Uint32Array(new Uint8Array(pixels).buffer).map((p, _, all) => p !== all[0]));

async function screenWhen(page, isReady) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline;) {
    const screen = await screenOf(page);
    if (isReady(screen)) return screen;
  }
  await page.screenshot({ path: "unexpected-page.png" });
  assert.fail("the screen never showed what was expected; see unexpected-page.png");
}

async function restingScreen(page) {
  let last = Buffer.alloc(0), repeats = 0;
  return screenWhen(page, (screen) => {
    repeats = screen.equals(last) ? repeats + 1 : 0;
    last = screen;
    return repeats === 2;
  });
}

// Fails if the page throws, misses a file, or so much as tries to reach another place.
async function withPage(url, options, use) {
  const context = await browser.newContext({ viewport: { width: 390, height: 800 }, ...options });
  const faults = [];
  const home = url.startsWith("file:") ? pathToFileURL(folder).href : origin;
  await context.route((to) => !to.href.startsWith(home) && to.protocol !== "blob:", (route) => {
    faults.push(route.request().url());
    return route.abort();
  });
  await context.addInitScript(() => addEventListener("securitypolicyviolation", (event) => {
    throw new Error(`asked for ${event.blockedURI}`);
  }));
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("response", (response) => response.ok() || faults.push(response.url()));
  try {
    await page.goto(url);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

const firstPicture = await pixelsOf(read("mgba.png"));

await test("the play page boots, and keys, fingers and gamepads move the light", () =>
  withPage(`${origin}site/index.html`, { hasTouch: true }, async (page) => {
    let before = await screenWhen(page, (screen) => screen.equals(firstPicture));
    const touch = await page.context().newCDPSession(page);
    const up = await page.locator("[data-button=up]").boundingBox();
    const devices = {
      keyboard: (down) => page.keyboard[down ? "down" : "up"]("ArrowUp"),
      finger: (down) => touch.send("Input.dispatchTouchEvent",
        down ? { type: "touchStart", touchPoints: [{ x: up.x + 20, y: up.y + 20 }] } : { type: "touchEnd", touchPoints: [] }),
      gamepad: (down) => page.evaluate((pressed) => {
        const buttons = Array.from({ length: 16 }, (_, i) => ({ pressed: pressed && i === 12 }));
        navigator.getGamepads = () => [{ id: "pad", index: 0, axes: [0, 0], buttons }];
      }, down),
    };
    for (const [name, hold] of Object.entries(devices)) {
      await hold(true);
      await screenWhen(page, (screen) => !screen.equals(before));
      await hold(false);
      before = await restingScreen(page);
      assert.ok(outlineOf(before).equals(outlineOf(firstPicture)), `the ${name} moved more than the light`);
    }

    assert.equal(await page.title(), markup);
    assert.equal(await page.locator("h1").textContent(), markup);
    assert.ok(await page.getByText("Orbit the light").isVisible());
    const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#download").click()]);
    assert.equal(download.suggestedFilename(), romName);
    assert.ok(fs.readFileSync(await download.path()).equals(read(romName)));
    for (const name of ["EmulatorJS", "Gambatte"]) {
      const address = await page.locator("footer").getByText(name).evaluate((link) => link.href);
      assert.match(await (await fetch(address)).text(), /GNU GENERAL PUBLIC LICENSE/);
    }
  }));

await test("a game's page works as a file, waits for a key, and does not explain the viewer", () =>
  withPage(pathToFileURL(path.join(folder, "site/game.html")).href, {}, async (page) => {
    await page.getByText("Press a key").waitFor();
    await page.keyboard.press("q");
    const expected = await pixelsOf(read("game.png"));
    await screenWhen(page, (screen) => screen.equals(expected));
    assert.ok(await page.getByText("Orbit the light").isHidden());
  }));

await test("the report shows what the console shows, and its sliders choose the picture", () =>
  withPage(`${origin}report.html`, {}, async (page) => {
    const shown = async (name) => {
      const url = await page.getByAltText(name).and(page.locator(":visible")).getAttribute("src");
      return pixelsOf(Buffer.from(url.split(",")[1], "base64"));
    };
    assert.equal(await page.locator("h1").textContent(), markup);
    assert.ok((await shown("On the console")).equals(firstPicture));
    const exact = await shown("Exact lighting");
    const meanError = exact.reduce((sum, value, i) => sum + Math.abs(value - firstPicture[i]), 0) / exact.length;
    assert.ok(meanError > 1 && meanError < 8, `${meanError} levels from exact lighting`);
    for (const label of ["ROM", "VRAM", "Cycles"]) assert.ok(await page.locator(".bar b", { hasText: label }).isVisible());
    assert.ok(await page.locator("#palettes img:visible").count() >= 8);

    await page.getByLabel("Light").fill("4");
    const relit = await shown("On the console");
    assert.ok(!relit.equals(firstPicture) && outlineOf(relit).equals(outlineOf(firstPicture)));
    await page.getByLabel("View").fill("1");
    assert.ok(!outlineOf(await shown("On the console")).equals(outlineOf(firstPicture)));
  }));

await browser.close();
server.close();
fs.rmSync(folder, { recursive: true });
