// Opens pages in headless Chromium, from a folder of the test's own and a server on this machine.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

const { chromium } = createRequire(import.meta.url)(process.env.PLAYWRIGHT);

/** @typedef {any} Page Playwright is loaded by its path, so its types are unknown. */

export const markup = `</title></script><img src=x onerror="document.title=1">'&amp; {{rom}} \${x} é`;
export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "lambent-pages-"));
/** @param {string[]} words */
export const lambent = (...words) => execFileSync(process.env.LAMBENT, words, { cwd: folder });
/** @param {string} name */
export const read = (name) => fs.readFileSync(path.join(folder, name));

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const server = http.createServer((request, response) => {
  const file = path.join(folder, path.posix.normalize(request.url));
  const found = fs.existsSync(file);
  response.writeHead(found ? 200 : 404, { "Content-Type": types[path.extname(file)] ?? "text/plain" });
  response.end(found ? fs.readFileSync(file) : "");
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const origin = `http://127.0.0.1:${server.address().port}/`;
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-quic", "--enable-unsafe-swiftshader"],
  ignoreDefaultArgs: ["--disable-back-forward-cache"],
});
const scratchPage = await browser.newPage();

/** @param {Buffer} png Gives its RGBA, at the size of a Game Boy's screen. */
export async function pixelsOf(png) {
  return Buffer.from(await scratchPage.evaluate(async (url) => {
    const context = new OffscreenCanvas(160, 144).getContext("2d");
    context.imageSmoothingEnabled = false;
    context.drawImage(await createImageBitmap(await (await fetch(url)).blob()), 0, 0, 160, 144);
    return btoa(String.fromCharCode(...context.getImageData(0, 0, 160, 144).data));
  }, `data:image/png;base64,${png.toString("base64")}`), "base64");
}

/** @param {Page} page */
export const screenOf = async (page) => pixelsOf(await page.locator(".screen").screenshot());

/** @param {Buffer} pixels Gives those that differ from the corner's, which is the background. */
export const outlineOf = (pixels) => Buffer.from(new Uint32Array(new Uint8Array(pixels).buffer).map((p, _, all) => p !== all[0]));

/**
 * @param {Page} page
 * @param {(screen: Buffer) => boolean} isReady
 */
export async function screenWhen(page, isReady) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline;) {
    const screen = await screenOf(page);
    if (isReady(screen)) return screen;
  }
  await page.screenshot({ path: "unexpected-page.png" });
  assert.fail("the screen never showed what was expected; see unexpected-page.png");
}

/** @param {Page} page */
export async function restingScreen(page) {
  let last = Buffer.alloc(0), repeats = 0;
  return screenWhen(page, (screen) => {
    repeats = screen.equals(last) ? repeats + 1 : 0;
    last = screen;
    return repeats === 2;
  });
}

/**
 * Fails if the page throws, misses a file, or so much as tries to reach another place.
 * @param {string} url
 * @param {object} options Playwright's, for a context.
 * @param {(page: Page, faults: string[]) => Promise<void>} use
 */
export async function withPage(url, options, use) {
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
    await use(page, faults);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

export async function cleanUp() {
  await browser.close();
  server.close();
  fs.rmSync(folder, { recursive: true });
}
