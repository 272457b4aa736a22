// The game in progress and those before it: who plays which side, and what each action does.

/** @import { Link, Settings } from "./link.js" */
/** @import { Opponent } from "./opponent.js" */
/** @import { Move, Position } from "./rules.js" */
import { bestOf } from "./opponent.js";
import { STOP } from "./rules.js";
import { Timeline } from "./timeline.js";
import { merit } from "./values.js";
import { refusal } from "./words.js";

/** Long enough to see one edge drawn before the next. */
const PAUSE_MILLISECONDS = 450;
/** How many games undo reaches back through. All of them are written down after each move. */
const GAMES_KEPT = 20;

export class Session {
  /**
   * @param {Opponent} opponent @param {Position} start @param {string[]} targetNouns @param {Link} link
   * @param {() => void} changed
   */
  constructor(opponent, start, targetNouns, { moves, settings }, changed) {
    this.opponent = opponent;
    this.values = opponent.values;
    this.game = opponent.game;
    this.start = start;
    this.targetNouns = targetNouns;
    this.changed = changed;
    this.settings = settings;
    /** Oldest first, each with the side that the person has in it. Undo and redo pass from one to the next. */
    this.games = [{ timeline: new Timeline(this.game, start, moves), you: settings.you }];
    this.current = 0;
    this.sharedPen = 0;
    /** @type {Move | null} */
    this.hint = null;
    /** Why the person's last try changed nothing. */
    this.refusal = "";
    this.timer = 0;
  }

  get timeline() {
    return this.games[this.current].timeline;
  }

  /** @param {number} player */
  isPerson(player) {
    return this.settings.you === "both" || this.settings.you === ["first", "second"][player];
  }

  get isAnalyzing() {
    return this.settings.analysis === "on";
  }

  get awaitsPerson() {
    return this.isPerson(this.timeline.position.player) && !this.game.end(this.timeline.position);
  }

  get awaitsComputer() {
    return !this.isPerson(this.timeline.position.player) && !this.game.end(this.timeline.position);
  }

  /** The color of the next edge. */
  get pen() {
    return this.game.rules.sharesColors ? this.sharedPen : this.timeline.position.player;
  }

  /** Shows the new state, and lets the computer move if it is to. */
  proceed(refusal = "") {
    this.refusal = refusal;
    clearTimeout(this.timer);
    this.changed();
    if (!this.awaitsComputer) return;
    const isHurried = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.timer = setTimeout(() => this.playByComputer(), isHurried ? 0 : PAUSE_MILLISECONDS);
  }

  playByComputer() {
    this.opponent.observeOwn(this.timeline.position);
    this.play(this.opponent.choose(this.timeline.position, this.settings.level));
  }

  /** Ends the computer's turn without its pauses, for a person who has begun their next move. */
  hurry() {
    while (this.awaitsComputer) this.playByComputer();
  }

  /** @param {Move} move */
  play(move) {
    this.timeline.play(move);
    this.games.length = this.current + 1;
    this.hint = null;
    this.proceed();
  }

  /** Does nothing unless a person is to move. @param {Move} move */
  playByPerson(move) {
    const { position } = this.timeline;
    const isLegal = move === STOP ? this.game.mayStop(position) : this.game.allows(position, move);
    if (!this.awaitsPerson) return;
    if (!isLegal) return this.proceed(refusal(this.game, position, move, this.targetNouns));
    // A move made with help says nothing of what the person knows.
    if (this.settings.you !== "both" && !this.isAnalyzing && !this.hint) this.opponent.observe(position, move);
    this.play(move);
  }

  /** @param {number} direction */
  nearestStop(direction) {
    return this.timeline.nearestStop(direction, (player) => this.isPerson(player));
  }

  /** Whether a step leads out of this game and into another. @param {number} direction */
  stepLeavesGame(direction) {
    return this.nearestStop(direction) === null && this.current + direction in this.games;
  }

  /** Undoes for -1 and redoes for 1. @param {number} direction */
  step(direction) {
    if (!this.stepLeavesGame(direction)) return this.goTo(this.nearestStop(direction) ?? this.timeline.at);
    this.current += direction;
    this.settings = { ...this.settings, you: this.games[this.current].you };
    this.goTo(this.timeline.at);
  }

  /** Goes on through any reply on record, which the computer would else replace. @param {number} at */
  goTo(at) {
    this.timeline.at = at;
    if (this.awaitsComputer) this.timeline.at = this.nearestStop(1) ?? at;
    this.hint = null;
    this.proceed();
  }

  giveHint() {
    if (!this.awaitsPerson) return;
    const { position } = this.timeline;
    this.hint = bestOf(this.values.choices(position), ({ value }) => merit(value, position.player))[0].move;
    if (this.hint !== STOP) this.sharedPen = this.hint.color;
    this.proceed();
  }

  /**
   * A person may take over the computer's side, or leave one side to it, while a game goes on. Any other change of
   * sides begins a new game, as it would else give one player's moves or result to the other.
   * @param {Partial<Settings>} changes
   */
  change(changes) {
    const settings = { ...this.settings, ...changes };
    const sides = [this.settings.you, settings.you];
    const goesOn = sides[0] === sides[1] || (sides.includes("both") && !this.game.end(this.timeline.position));
    if (!goesOn) return this.open({ moves: [], settings });
    this.settings = settings;
    this.games[this.current].you = settings.you;
    this.proceed();
  }

  /** @param {number} color */
  pickPen(color) {
    if (this.game.colorsOf(0).includes(color)) this.sharedPen = color;
    this.proceed();
  }

  /** Begins another game. Undo leads back to this one, if a person has moved in it. @param {Link} link */
  open({ moves, settings }) {
    const wasPlayed = this.timeline.moves.some((_, at) => this.isPerson(this.timeline.positions[at].player));
    const opened = { timeline: new Timeline(this.game, this.start, moves), you: settings.you };
    this.games = [...this.games.slice(0, this.current + Number(wasPlayed)), opened].slice(-GAMES_KEPT);
    this.current = this.games.length - 1;
    this.settings = settings;
    this.hint = null;
    this.proceed();
  }
}
