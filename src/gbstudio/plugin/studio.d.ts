// What the events use of GB Studio, and of the lines that lambent export writes before each.

/** A field's number, variable or expression. */
type ScriptValue = { type: "number"; value: number } | { type: "variable" | "expression"; value: string };
type NativeArgument = number | ScriptValue | { actor: string };

interface StudioScene {
  id: string;
  name: string;
  type: string;
  backgroundId: string;
  collisions: number[];
  parallax?: unknown[];
}

/** The objects in here are proxies, which cost a call for each member that is read. */
interface Helpers {
  LATEST_PROJECT_VERSION: string;
  settings: { colorMode: string };
  scene: StudioScene;
  entityType: string;
  actorPushById(id: string): void;
  variableSetToScriptValue(variable: string, value: ScriptValue): void;
  _callNative(symbol: string): void;
  _declareLocal(name: string, size: number, isTemporary: boolean): string;
  _stackPop(count: number): void;
  _stackPush(variable: string): void;
  _stackPushConst(value: number): void;
}

interface StudioEvent<Input> {
  id: string;
  name: string;
  groups: string[];
  fields: object[];
  compile(input: Input, helpers: Helpers): void;
}

declare const exported: {
  version: string;
  radius: number;
  lampColor: number[];
  scenes: Record<string, { number: number; background: string; walls: number } | undefined>;
};
