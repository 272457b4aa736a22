// The part of the page's address after `#`, such as `moves=AB,CD&you=second&level=easy&analysis=on`.

/** @import { Game, Move, Position } from "./rules.js" */
import { quoted, readTurns, turnsOf } from "./notation.js";

/**
 * @typedef {{you: string, level: string, analysis: string}} Settings
 * @typedef {{moves: Move[], settings: Settings}} Link
 */

/** The values of each setting, its default first. */
const SETTING_VALUES = {
  you: ["first", "second", "both"],
  level: ["perfect", "hard", "medium", "easy"],
  analysis: ["off", "on"],
};

/** @param {string} name @returns {name is keyof Settings} */
function isSetting(name) {
  return Object.hasOwn(SETTING_VALUES, name);
}

/** @param {Game} game @param {Position} start @param {Link} link */
export function writeLink(game, start, { moves, settings }) {
  const turns = turnsOf(game, start, moves).map((turn) => turn.text);
  const changed = Object.entries(settings).filter(([key, value]) => isSetting(key) && value !== SETTING_VALUES[key][0]);
  return "#" + [["moves", turns.join(",")], ...changed].map((field) => field.join("=")).join("&");
}

/**
 * As much of a link as can be read, and the cause of each part that cannot.
 * @param {Game} game @param {Position} start @param {string} hash
 */
export function readLink(game, start, hash) {
  const [you, level, analysis] = Object.values(SETTING_VALUES).map((values) => values[0]);
  /** @type {Link & {faults: string[]}} */
  const link = { moves: [], settings: { you, level, analysis }, faults: [] };
  // Unlike decodeURIComponent, this reads past a stray %. Unescaped, it would make a space of the + within a turn.
  const decoded = new URLSearchParams(`_=${hash.replace(/[+&]/g, encodeURIComponent)}`).get("_") ?? "";
  // A link copied from a sentence often takes the punctuation after it along.
  for (const field of decoded.replace(/^#|[\p{P}\s>`]+$/gu, "").split("&").filter(Boolean)) {
    const [, name = "", value = ""] = /^(\w+)=(.*)$/s.exec(field) ?? [];
    if (name === "moves") {
      const { moves, fault } = readTurns(game, start, value);
      link.moves = moves;
      if (fault) link.faults.push(fault);
    } else if (isSetting(name) && SETTING_VALUES[name].includes(value)) link.settings[name] = value;
    else link.faults.push(`${quoted(field)} means nothing here`);
  }
  return link;
}
