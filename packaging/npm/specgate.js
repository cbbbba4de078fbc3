#!/usr/bin/env node
// Runs the binary of this machine's package, and ends as that does.
"use strict";

const { spawn } = require("node:child_process");

/**
 * Exit code 1 would mean "blocked", so every failure to start gives 2.
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`specgate: ${message}`);
  process.exit(2);
}

/** @returns {string} */
function findBinary() {
  const name = `specgate-${process.platform}-${process.arch}`;
  if (!(name in require("./package.json").optionalDependencies)) {
    fail(`there is no binary for ${process.platform} on ${process.arch}`);
  }
  try {
    return require.resolve(`${name}/bin/specgate`);
  } catch {
    fail(`the package ${name} is missing; install it, or install specgate without --omit=optional`);
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });

// specgate must be the one to act on these, so that it stops the services that it has started.
const signals = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
signals.forEach((signal) => process.on(signal, () => child.kill(signal)));

child.on("error", (error) => fail(error.message));
child.on("exit", (code, signal) => {
  process.exitCode = code ?? 128 + require("node:os").constants.signals[signal];
});
