// The play page and the report, as a visitor uses them.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { cleanUp, folder, lambent, markup, origin, outlineOf, pixelsOf, read, restingScreen, screenWhen, withPage } from "./browser.mjs";

const teapot = path.join(process.env.EXAMPLES, "teapot.glb");
const romName = "a&b 'c' #1.gbc";
lambent("build", teapot, "-o", romName, "--views", "4", "--title", markup, "--report", "report.html");
lambent("preview", romName, "-o", "mgba.png");
lambent("preview", romName, "-o", "site/index.html", "--title", markup);

/**
 * @param {string} name
 * @param {Buffer} rom Gets a good header checksum.
 */
function addGame(name, rom) {
  rom[0x14d] = rom.subarray(0x134, 0x14d).reduce((sum, byte) => sum - byte - 1, 0);
  fs.writeFileSync(path.join(folder, "game.gbc"), rom);
  lambent("preview", "game.gbc", "-o", `site/${name}.html`);
}

// A game with a battery. Its screen is dark until A has been pressed, which it remembers.
const saving = Buffer.alloc(32 << 10);
read(romName).copy(saving, 0x104, 0x104, 0x134);
saving.set([0x18, 0x4e], 0x100);  // jr $150
saving.set([0x1b, 0, 2], 0x147);  // MBC5 with 8 KiB of RAM and a battery
saving.set([
  0x3e, 0x0a, 0xea, 0x00, 0x00,              // switch the RAM on
  0xfa, 0x00, 0xa0, 0xe0, 0x47,              // its first byte, at first $FF, is the palette
  0x3e, 0x10, 0xe0, 0x00, 0xf0, 0x00, 0x1f,  // read A
  0x38, 0xf2,                                // go round if it is up
  0xaf, 0xea, 0x00, 0xa0, 0x18, 0xec,        // clear the byte, and go round
], 0x150);
addGame("saving", saving);
addGame("other", saving);

// The teapot without Lambent's maker code stands for a user's own game.
addGame("game", read(romName).fill(0, 0x13f, 0x143));
lambent("preview", "game.gbc", "-o", "game.png");

/**
 * Waits until just these buttons are down.
 * @param {import("./browser.mjs").Page} page
 * @param {string} names
 */
const held = (page, names) => page.waitForFunction((/** @type {string} */ wanted) =>
  [...document.querySelectorAll(".held")].map((button) => button.getAttribute("data-button")).join(" ") === wanted, names);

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
    await page.keyboard.down("Enter");
    await held(page, "start");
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

await test("the cross has diagonals, and keys go by their place", () =>
  withPage(`${origin}site/index.html`, { hasTouch: true }, async (page) => {
    await page.locator("#status").waitFor({ state: "hidden" });
    const input = await page.context().newCDPSession(page);
    const { x, y, width } = await page.locator(".cross").boundingBox();
    await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 20, y: y + 20 }] });
    await held(page, "up left");
    await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + width + 9, y: y + width / 2 }] });
    await held(page, "right");
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await held(page, "");
    // A French keyboard has W where an American one has Z.
    await input.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyZ", key: "w" });
    await held(page, "b");
    assert.equal(await page.locator("kbd[data-code=KeyZ]").textContent(), "W");
  }));

await test("the screen and every button are in sight and apart, on phones held either way", () =>
  withPage(`${origin}site/game.html`, {}, async (page) => {
    for (const [width, height] of [[320, 568], [360, 640], [390, 844], [568, 320], [844, 390], [915, 412], [1280, 720]]) {
      await page.setViewportSize({ width, height });
      const boxes = await Promise.all((await page.locator("[data-button], .screen").all()).map((each) => each.boundingBox()));
      boxes.forEach((a, i) => {
        assert.ok(a.x >= 0 && a.y >= 0 && a.x + a.width <= width && a.y + a.height <= height, `${i} is outside ${width}x${height}`);
        for (const b of boxes.slice(0, i)) {
          const gap = Math.max(a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height);
          assert.ok(gap > -0.1, `${i} overlaps another at ${width}x${height}`);
        }
      });
    }
  }));

await test("each game finds its own save again, even one made at the last moment", () =>
  withPage(`${origin}site/saving.html`, {}, async (page) => {
    const shows = (/** @type {boolean} */ saved) => screenWhen(page, (screen) => saved ? screen[1] > 128 : screen[1] < 128);
    const start = async (/** @type {string} */ name) => {
      await page.goto(`${origin}site/${name}.html`);
      await page.getByText("Press a key").waitFor();
      await page.keyboard.press("q");
      await page.locator("#status").waitFor({ state: "hidden" });
      await page.waitForTimeout(500);
    };
    await start("saving");
    await shows(false);
    await page.keyboard.down("x");
    await shows(true);
    await page.keyboard.up("x");
    await start("other");
    assert.ok((await restingScreen(page))[1] < 128, "another game got the save");
    await start("saving");
    assert.ok((await restingScreen(page))[1] > 128, "the save was lost");
  }));

await test("the page plays on after a link and Back, from the back/forward cache", () =>
  withPage(`${origin}site/index.html`, {}, async (page) => {
    await screenWhen(page, (screen) => screen.equals(firstPicture));
    // Playwright loses track of a page that comes out of the cache, so this speaks to the browser itself.
    const direct = await page.context().newCDPSession(page);
    const run = async (/** @type {string} */ expression) =>
      (await direct.send("Runtime.evaluate", { expression, returnByValue: true })).result.value;
    const clip = { ...await page.locator(".screen").boundingBox(), scale: 1 };
    const screen = async () => pixelsOf(Buffer.from((await direct.send("Page.captureScreenshot", { clip })).data, "base64"));
    const until = async (/** @type {() => Promise<boolean>} */ isSo, /** @type {string} */ message) => {
      for (const deadline = Date.now() + 30_000; !await isSo().catch(() => false);) assert.ok(Date.now() < deadline, message);
    };
    await run("addEventListener('pageshow', (event) => { window.wasCached = event.persisted; })");
    await page.locator("footer").getByText("source").click();
    await page.waitForURL(/NOTICE/);
    await run("history.back()");
    await until(() => run("window.wasCached"), "the page did not come from the cache");
    await run("scrollTo(0, 0)");
    await direct.send("Input.dispatchKeyEvent", { type: "keyDown", code: "ArrowUp", key: "ArrowUp" });
    await until(async () => {
      const now = await screen();
      return !now.equals(firstPicture) && outlineOf(now).equals(outlineOf(firstPicture));
    }, "the page is frozen");
  }));

await test("a missing file of the emulator is named", async () => {
  for (const name of ["core.js", "GameManager.js"]) {
    fs.cpSync(path.join(folder, "site"), path.join(folder, name + "-less"), { recursive: true });
    fs.rmSync(path.join(folder, name + "-less", "lambent-emulator", name));
    await withPage(`${origin}${name}-less/index.html`, {}, async (page, faults) => {
      await page.getByText(`lambent-emulator/${name} is missing`).waitFor();
      assert.deepEqual(faults.splice(0), [`${origin}${name}-less/lambent-emulator/${name}`]);
    });
  }
});

await test("the report shows what the console shows, and its sliders choose the picture", () =>
  withPage(`${origin}report.html`, {}, async (page) => {
    const shown = async (name) => {
      const url = await page.getByAltText(name).and(page.locator(":visible")).getAttribute("src");
      return pixelsOf(Buffer.from(url.split(",")[1], "base64"));
    };
    assert.equal(await page.locator("h1").textContent(), markup);
    assert.match(await page.locator("#verdict").innerText(), /(good|fair): .* dB/i);
    const figure = async () => parseFloat(await page.locator("figcaption span:visible").last().textContent());
    const worst = await figure();
    await page.getByLabel("Light").fill("0");
    await page.getByLabel("View").fill("0");
    assert.ok(await figure() >= worst, "the report did not open on its worst view");
    assert.deepEqual(await page.locator("output span:visible").allTextContents(), ["upper left", "1 of 4"]);
    for (const part of [page.getByLabel("Light"), page.getByAltText("On the console").and(page.locator(":visible"))]) {
      const { y, height } = await part.boundingBox();
      assert.ok(y >= 0 && y + height < 800, "a phone cannot show a slider with its picture");
    }
    assert.ok((await shown("On the console")).equals(firstPicture));
    const exact = await shown("Exact lighting");
    const meanError = exact.reduce((sum, value, i) => sum + Math.abs(value - firstPicture[i]), 0) / exact.length;
    assert.ok(meanError > 1 && meanError < 8, `${meanError} levels from exact lighting`);
    for (const label of ["ROM", "VRAM", "Cycles"]) assert.ok(await page.locator(".bar b", { hasText: label }).isVisible());
    assert.ok(await page.locator("#palettes img:visible").count() >= 8);
    await page.locator("#palettes button:visible").nth(1).focus();
    const values = await page.locator("#values code").allTextContents();
    assert.ok(values.length > 0 && values.every((hex) => firstPicture.includes(Buffer.from(`${hex}ff`, "hex"))));

    await page.getByLabel("Light").fill("4");
    const relit = await shown("On the console");
    assert.ok(!relit.equals(firstPicture) && outlineOf(relit).equals(outlineOf(firstPicture)));
    await page.getByLabel("View").fill("1");
    assert.ok(!outlineOf(await shown("On the console")).equals(outlineOf(firstPicture)));
  }));

await cleanUp();
