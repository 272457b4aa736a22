// Runs the program that RAMSEY names, in a scratch folder.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const built = fileURLToPath(new URL("../../../../target/release/ramsey", import.meta.url));
const program = resolve(process.env.RAMSEY ?? built);
const folder = mkdtempSync(join(tmpdir(), "ramsey-page-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const pages = new Map();

function ramsey(...args) {
  return JSON.parse(execFileSync(program, [...args, "--json", "--quiet"], { cwd: folder, encoding: "utf8" }));
}

/** Solves a game and exports its page. `probe` takes the turns played from the table's start. */
export function exported(flags) {
  if (!pages.has(flags)) {
    const { table } = ramsey("solve", "--no-certificate", ...flags.split(" "));
    const path = join(folder, `${pages.size}.html`);
    const { bytes } = ramsey("export", table, "--html", path);
    const setup = flags.match(/--(red|blue|to-move) \S+/g)?.flatMap((flag) => flag.split(" ")) ?? [];
    const probe = (moves) => ramsey("probe", table, ...setup, "--moves", moves);
    pages.set(flags, { path, url: pathToFileURL(path).href, bytes, probe });
  }
  return pages.get(flags);
}

/** Stands in for Math.random. */
export function seededRandom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** A seeded choice from a list. */
export function picker(seed) {
  const random = seededRandom(seed);
  return (items) => items[Math.floor(random() * items.length)];
}
