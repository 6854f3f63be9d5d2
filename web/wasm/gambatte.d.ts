// Emscripten's gambatte.js, for web/wasm/gambatte.cpp.

export interface Gambatte {
  HEAPU8: Uint8Array;
  HEAPU16: Uint16Array;
  _new_cartridge(bytes: number): number;
  _switch_on(): number;
  _run_frame(buttons: number): number;
}

export default function createGambatte(options: { print(line: string): void }): Promise<Gambatte>;
