// What the play page uses of the emulator's scripts.

declare const emulatorCore: Record<string, string>;

declare const EJS_GameManager: {
  prototype: { mountFileSystems(): void };
};

declare class EmulatorJS {
  constructor(element: string, config: object);
  gameManager: import("./battery.js").GameManager;
  retroarchOpts: { name: string; default: string }[];
  initModule(...core: unknown[]): void;
  callEvent(name: string, data: unknown): number;
  on(name: string, listener: () => void): void;
  enableShader(name: string): void;
}
