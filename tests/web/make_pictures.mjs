// Makes the examples' thumbnails and the manual's pictures of the studio. Run it with `make studio-pictures`.
import fs from "node:fs";
import path from "node:path";
import { cleanUp, folder, origin, withPage } from "../play/browser.mjs";

fs.symlinkSync(path.join(process.env.BUILD, "web"), path.join(folder, "studio"));

// Closes in on what differs from the background, by a whole factor.
function thumbnailOf(canvas) {
  const { width, height } = canvas;
  const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, width, height).data.buffer);
  const reach = pixels.reduce((most, pixel, index) => (pixel === pixels[0] ? most : Math.max(
    most, Math.abs(2 * (index % width) / width - 1), Math.abs(2 * Math.floor(index / width) / height - 1))), 0.01);
  const factor = Math.max(1, Math.floor(0.6 / reach));
  const small = Object.assign(document.createElement("canvas"), { width: width / factor, height: height / factor });
  small.getContext("2d").drawImage(canvas, Math.round((small.width - width) / 2), Math.round((small.height - height) / 2));
  return small.toDataURL().split(",")[1];
}

for (const { name, title, console } of JSON.parse(fs.readFileSync("web/examples/list.json", "utf8"))) {
  await withPage(`${origin}studio/index.html`, { viewport: { width: 1280, height: 800 } }, async (page) => {
    page.setDefaultTimeout(600_000);
    await page.locator("#examples button", { has: page.getByText(title, { exact: true }) }).click();
    await page.locator("[data-state=built]").waitFor();
    if (name === "teapot") await page.screenshot({ path: "docs/images/studio.png" });
    await page.getByRole("tab", { name: "Light" }).click();
    await page.locator(`#shown[width='${console === "n64" ? 320 : 160}']`).waitFor();
    fs.writeFileSync(`web/examples/${name}.png`, await page.locator("#shown").evaluate(thumbnailOf), "base64");
    if (name === "teapot") await page.locator(".stage").screenshot({ path: "docs/images/studio-light.png" });
  });
}
await cleanUp();
