// The part of Emscripten's lambent.js that the studio and the npm package use.

interface FileNode {
  mode: number;
}

interface NodeFileSystem {
  node_ops: { getattr(node: FileNode): object };
  realPath(node: FileNode): string;
}

interface FileSystem {
  root: FileNode | null;
  filesystems: { MEMFS: object; WORKERFS: object; NODEFS: NodeFileSystem };
  createNode(parent: FileNode, name: string, mode: number): FileNode;
  getStream(descriptor: number): object;
  mkdir(path: string): void;
  mount(kind: object, options: object, path: string): FileNode;
  unmount(path: string): void;
  chdir(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array): void;
  stat(path: string): FileNode;
  isDir(mode: number): boolean;
}

export interface Lambent {
  FS: FileSystem;
  ENV: Record<string, string>;
  callMain(words: string[]): number;
  stringToNewUTF8(text: string): number;
  UTF8ToString(address: number): string;
  _studio_call(call: number, request: number): number;
}

export default function createLambent(options: {
  preRun: ((lambent: Lambent) => void)[];
  instantiateWasm?(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
  onProgress?(stage: string, done: number): void;
  onBytes?(name: string, bytes: Uint8Array<ArrayBuffer>): void;
  onGuard?(message: string, seconds: number): void;
}): Promise<Lambent>;
