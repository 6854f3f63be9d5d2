// What the page, the worker and web/wasm/calls.cpp say to each other.

type ConsoleName = "gbc" | "n64";
/** By path, with / between folders. */
type FileSet = Map<string, Blob>;
/** Values as the command line spells them. An empty one takes away a project file's own. */
type Settings = Record<string, string>;

interface Work {
  files: FileSet;
  inputs: string[];
  console: ConsoleName;
  settings: Settings;
}

interface Failure {
  message: string;
  help: string;
  /** Paths that the compiler looked for. */
  sought?: string[];
  /** The request itself is wrong, as an engine is that does not take this input. */
  isUsage?: boolean;
}

interface PlanRequest {
  inputs: string[];
  console: ConsoleName;
  settings: Settings;
  /** Of the last Nintendo 64 build. */
  stage?: string;
}

interface Field {
  name: string;
  /** What a value looks like in --help. Empty for a switch. */
  form: string;
  help: string;
  choices: string[];
  /** Its value in the user's own project file. */
  saved: string;
  mistake?: Failure;
}

interface Plan {
  isWholeGame?: boolean;
  groups: { heading: string; fields: Field[] }[];
  /** The path and the text of the project file that every build and download starts from. */
  file: string;
  text: string;
  /** Separated by |. */
  toolChains: string;
}

interface Point {
  x: number;
  y: number;
}

interface Size {
  width: number;
  height: number;
}

type Bytes = Uint8Array<ArrayBuffer>;

interface Built {
  lines: [label: string, text: string][];
  figures: Record<string, string | number>;
  controls: { buttons: string[]; held: string[]; action: string }[];
  views: number;
  light?: Point;
  stage?: string;
  /** `lcd` is the RGBA of each of the Game Boy's colours. */
  bytes: { rom: Bytes; lcd: Bytes };
}

interface Pictures {
  exact: Size;
  shown: Size;
  bytes: { exact: Bytes; shown: Bytes };
}

/** For each of the worker's calls, its request and its answer. */
interface Calls {
  start: [WebAssembly.Module, void];
  unzip: [File, FileSet];
  mount: [FileSet, void];
  plan: [PlanRequest, Plan];
  build: [{ file: string; console: ConsoleName; name: string }, Built];
  pictures: [{ view: number; light: Point; draft: boolean }, Pictures];
  /** Runs a command line. The answer is the file `output` in a new `folder`, or else a zip of that folder. */
  command: [{ words: string[]; folder: string; output?: string; needsEmulator?: boolean }, Blob];
}
