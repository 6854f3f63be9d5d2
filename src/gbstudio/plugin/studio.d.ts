// What the events use of GB Studio, and of the lines that lambent export writes before each.

/** A field's number, variable or expression. */
type ScriptValue = { type: "number"; value: number } | { type: "variable" | "expression"; value: string };
/** A string is a symbol. */
type NativeArgument = number | string | ScriptValue | { actor: string };

interface StudioSprite {
  id: string;
  name: string;
  symbol: string;
  spriteMode?: string;
  vramData: number[][];
  /** Each piece's place counts from the last one's. */
  metasprites: { x: number; y: number; tile: number; props: number }[][];
  metaspritesOrder: number[];
}

interface StudioBackground {
  autoColor?: boolean;
  autoPalettes?: unknown[];
  is360: boolean;
  vramData: number[][];
  tilemap: { data: number[] };
  tilemapAttr: { data: number[] };
}

interface StudioScene {
  id: string;
  name: string;
  type: string;
  backgroundId: string;
  background: StudioBackground;
  paletteIds?: string[];
  collisions: number[];
  playerSprite?: StudioSprite;
  sprites: StudioSprite[];
  actorsExclusiveLookup: Record<string, number>;
  parallax?: unknown[];
}

/** The objects in here are proxies, which cost a call for each member that is read. */
interface Helpers {
  LATEST_PROJECT_VERSION: string;
  settings: { colorMode: string; spriteMode?: string; defaultBackgroundPaletteIds: string[] };
  palettes: { id: string; colors: string[] }[];
  sprites: StudioSprite[];
  additionalOutput: Record<string, unknown>;
  scene: StudioScene;
  entityType: string;
  actorPushById(id: string): void;
  variableSetToScriptValue(variable: string, value: ScriptValue): void;
  writeAsset(name: string, text: string): void;
  _callNative(symbol: string): void;
  _declareLocal(name: string, size: number, isTemporary: boolean): string;
  _stackPop(count: number): void;
  _stackPush(variable: string): void;
  _stackPushConst(value: number | string): void;
}

interface StudioEvent<Input> {
  id: string;
  name: string;
  groups: string[];
  fields: object[];
  compile(input: Input, helpers: Helpers): void;
}

interface ExportedArt {
  background: string;
  checksum: number | null;
}

interface ExportedObject {
  scene: string;
  model: string;
  x: number;
  y: number;
  art: ExportedArt;
  isLogo: boolean;
  firstPalette: number;
  palettes: number;
  firstTile: number;
}

declare const exported: {
  version: string;
  radius: number;
  lampColor: number[];
  scenes: Record<string, { number: number; art: ExportedArt; walls: number; tiles: number } | undefined>;
  models: string[];
  objects: ExportedObject[];
};

/** For actor.js: by a sprite's ID, the `pictures` of shaded_sprite.h. */
declare const shadings: Record<string, Record<string, string[] | undefined> | undefined>;
