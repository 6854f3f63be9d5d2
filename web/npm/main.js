#!/usr/bin/env node
// The program runs in a worker, so that this thread can end a model's reader that has crashed or hung.
import fs from "node:fs";
import { Worker } from "node:worker_threads";

// WebAssembly takes about this many times the native program's time.
const slowness = 3;
const pollingTime = 200;

const processorSeconds = () => Object.values(process.cpuUsage()).reduce((sum, part) => sum + part) / 1e6;

/** @type {{message: string, start: number, seconds: number} | undefined} As src/process/crash_guard.cpp asks. */
let guard;

/** @param {string} message */
function fail(message) {
  fs.writeSync(2, message);
  process.exit(1);
}

const worker = new Worker(new URL("program.js", import.meta.url), {
  argv: process.argv.slice(2),
  // Node.js's own is too small for a deep model that the native program reads.
  resourceLimits: { stackSizeMb: 64 },
});
worker.on("message", (/** @type {{message: string, seconds: number, crash?: string}} */ { message, seconds, crash }) => {
  if (crash) fail(guard?.message ?? `error: the program crashed: ${crash}\n`);
  else if (message) guard = { message, start: processorSeconds(), seconds: Infinity };
  else guard = guard && seconds > 0 ? { ...guard, seconds } : undefined;
});
worker.on("exit", (status) => (process.exitCode = status));
setInterval(() => guard && processorSeconds() > guard.start + slowness * guard.seconds && fail(guard.message), pollingTime).unref();
