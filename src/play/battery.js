// Keeps a cartridge's battery save and clock in localStorage, which unlike IndexedDB can be written as a page closes.

/**
 * What is used of EmulatorJS's GameManager.
 * @typedef {object} GameManager
 * @property {{ readdir(folder: string): string[], readFile(path: string): Uint8Array }} FS
 * @property {(path: string, bytes: Uint8Array) => void} writeFile Makes the folders too.
 * @property {() => string} getSaveFilePath
 * @property {() => void} saveSaveFiles
 * @property {(player: number, button: number, value: number) => void} simulateInput
 */

export class Battery {
  /**
   * A game is known by its page and its header's title, so a new build of it keeps the save.
   * @param {string} title
   * @param {() => void} warn Is called if the browser refuses to keep a save.
   */
  constructor(title, warn) {
    this.key = `lambent save ${location.pathname.replace(/(index)?\.html?$/, "")} ${title}`;
    this.warn = warn;
    /** The emulator's files as JSON, in Base64 by path. */
    this.kept = "{}";
  }

  /** @param {GameManager} game Before it starts. */
  restore(game) {
    game.writeFile("/data/saves/.keep", new Uint8Array());
    try {
      this.kept = localStorage.getItem(this.key) ?? this.kept;
      for (const [path, digits] of Object.entries(JSON.parse(this.kept))) {
        game.writeFile(path, Uint8Array.from(atob(digits), (letter) => letter.charCodeAt(0)));
      }
    } catch (error) {
      console.warn("The save could not be read.", error);
    }
  }

  /** @param {GameManager} game */
  save(game) {
    game.saveSaveFiles();
    const stem = game.getSaveFilePath().replace(/\.\w+$/, "."), folder = stem.replace(/[^/]*$/, "");
    const paths = game.FS.readdir(folder).map((name) => folder + name).filter((path) => path.startsWith(stem));
    const files = JSON.stringify(Object.fromEntries(paths.map((path) =>
      [path, btoa(Array.from(game.FS.readFile(path), (byte) => String.fromCharCode(byte)).join(""))])));
    // An idle tab must not undo what another has saved.
    if (files === this.kept) return;
    try {
      localStorage.setItem(this.key, files);
      this.kept = files;
    } catch {
      this.warn();
    }
  }

  /** @param {GameManager} game Once it runs. A phone may end a page without a word, hence the timer. */
  keepSaving(game) {
    setInterval(() => this.save(game), 2000);
    for (const leaving of ["pagehide", "visibilitychange"]) addEventListener(leaving, () => this.save(game));
  }
}
