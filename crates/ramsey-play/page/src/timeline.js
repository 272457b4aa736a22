// The moves of a game so far, and those that were taken back and can be played again.

/** @import { Game, Move, Position } from "./rules.js" */

export class Timeline {
  /** @param {Game} game @param {Position} start @param {Move[]} moves @param {number} at */
  constructor(game, start, moves, at = moves.length) {
    this.game = game;
    /** @type {Move[]} */
    this.moves = [];
    this.positions = [start];
    /** The number of moves that stand. */
    this.at = 0;
    moves.forEach((move) => this.play(move));
    this.at = at;
  }

  get position() {
    return this.positions[this.at];
  }

  get played() {
    return this.moves.slice(0, this.at);
  }

  /** @param {Move} move */
  play(move) {
    this.positions.splice(this.at + 1, Infinity, this.game.after(this.position, move));
    this.moves.splice(this.at, Infinity, move);
    this.at++;
  }

  /**
   * The nearest moment before or after this one at which a person is to move, or the last moment of all.
   * @param {number} direction @param {(player: number) => boolean} isPerson @returns {number | null}
   */
  nearestStop(direction, isPerson) {
    for (let at = this.at + direction; at >= 0 && at <= this.moves.length; at += direction) {
      if (isPerson(this.positions[at].player) || at === this.moves.length) return at;
    }
    return null;
  }

  /** The edges colored in the latest turn that has begun. */
  recentEdges() {
    const mover = this.positions[this.at - 1]?.player;
    const began = this.played.findLastIndex((_, at) => this.positions[at].player !== mover) + 1;
    return this.played.slice(began).map((move) => move.edge).filter((edge) => edge >= 0);
  }
}
