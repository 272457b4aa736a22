// Moves as text, in the notation that `ramsey --moves` reads.

/** @import { Game, Move, Position } from "./rules.js" */
import { FREE, NO_EDGE, STOP } from "./rules.js";

export const COLOR_NAMES = ["red", "blue", "green"];

/** @param {number} vertex */
export function vertexLetter(vertex) {
  return String.fromCharCode(65 + vertex);
}

/** @param {Game} game @param {number} edge */
export function edgeText(game, edge) {
  return game.edges[edge].map(vertexLetter).join("");
}

/** @param {Game} game @param {Move} move */
export function moveText(game, move) {
  if (move === STOP) return "stop";
  return edgeText(game, move.edge) + (game.colorsOf(0).length > 1 ? `:${COLOR_NAMES[move.color][0]}` : "");
}

/**
 * The moves by turns, each with its player and the number of moves up to its end. An open turn ends in `+`.
 * @param {Game} game @param {Position} start @param {Move[]} moves
 */
export function turnsOf(game, start, moves) {
  /** @type {{player: number, text: string, through: number}[]} */
  const turns = [];
  let position = start;
  moves.forEach((move, index) => {
    const next = game.after(position, move);
    const begun = turns.at(-1)?.text.endsWith("+") ? (turns.pop()?.text ?? "") : "";
    const text = move === STOP && begun ? begun.slice(0, -1) : begun + moveText(game, move);
    const isOpen = next.player === position.player && !game.end(next);
    turns.push({ player: position.player, text: text + (isOpen ? "+" : ""), through: index + 1 });
    position = next;
  });
  return turns;
}

/** @param {string} text */
export function quoted(text) {
  return `“${text.length > 24 ? text.slice(0, 24) + "…" : text}”`;
}

/** @param {Game} game @param {Position} position @param {string} word @returns {Move} A legal move. */
function readMove(game, position, word) {
  if (game.end(position)) throw new Error(`the game is over before ${quoted(word)}`);
  if (word === "STOP") {
    if (!game.mayStop(position)) throw new Error("a turn has too few edges");
    return STOP;
  }
  const [, from, to, letter] = /^([A-Z]|\d+(?=-))-?([A-Z]|\d+)(?::([RBG]))?$/.exec(word) ?? [];
  /** @type {(name: string) => number} */
  const vertex = (name) => (/\d/.test(name) ? Number(name) : name.charCodeAt(0) - 65);
  const edge = from ? game.edgeBetween(vertex(from), vertex(to)) : NO_EDGE;
  if (edge === NO_EDGE) throw new Error(`${quoted(word)} is not an edge of the board`);
  if (position.colors[edge] !== FREE) throw new Error(`${edgeText(game, edge)} is colored twice`);
  const colors = game.colorsOf(position.player);
  if (!letter && colors.length > 1) throw new Error(`${quoted(word)} names no color`);
  const move = { edge, color: letter ? "RBG".indexOf(letter) : colors[0] };
  if (!game.allows(position, move)) throw new Error(`${quoted(word)} is not a legal move`);
  return move;
}

/**
 * The moves of a list of turns, with each STOP that it implies, as far as it can be read. `fault` says why no further.
 * @param {Game} game @param {Position} start @param {string} text
 */
export function readTurns(game, start, text) {
  /** @type {Move[]} */
  const moves = [];
  let position = start;
  /** @param {string} word */
  const play = (word) => {
    const move = readMove(game, position, word);
    moves.push(move);
    position = game.after(position, move);
  };
  try {
    for (const turn of text.toUpperCase().split(/[\s,;]+/).filter((word) => !/^(\d+\.+)?$/.test(word))) {
      const { player } = position;
      for (const word of turn.replace(/\+$/, "").split("+")) {
        if (position.player !== player) throw new Error(`the turn ${quoted(turn)} has too many edges`);
        play(word);
      }
      if (position.player === player && !turn.endsWith("+") && !game.end(position)) play("STOP");
    }
  } catch (error) {
    return { moves, fault: /** @type {Error} */ (error).message };
  }
  return { moves, fault: null };
}
