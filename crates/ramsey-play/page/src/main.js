// Builds the page from its data, and connects the controls to the session.

/** @import { Layout } from "./board.js" */
/** @import { Position, Rules } from "./rules.js" */
/** @import { Packed } from "./values.js" */
import { Board } from "./board.js";
import { byId, html, swatch } from "./dom.js";
import { readLink, writeLink } from "./link.js";
import { Memory } from "./memory.js";
import { COLOR_NAMES, vertexLetter } from "./notation.js";
import { Opponent } from "./opponent.js";
import { Game, STOP } from "./rules.js";
import { Session } from "./session.js";
import { restoreTab, tabState } from "./tab.js";
import { restoreTheme, toggleTheme } from "./theme.js";
import { Values } from "./values.js";
import { boardScene, showPanels } from "./view.js";
import { capitalized, crossMeaning, playerName } from "./words.js";

/**
 * @type {{
 *   flags: string, rules: Rules, start: Position, opening: string, targetNouns: string[], layout: Layout,
 *   packed: Packed
 * }}
 */
const data = JSON.parse(byId("data").textContent ?? "");
const game = new Game(data.rules);

/** @param {string} message */
function warn(message) {
  byId("notice-text").append(html("p", {}, message));
  byId("notice").hidden = false;
}

function address() {
  return location.hash || data.opening;
}

function linkInAddress() {
  const link = readLink(game, data.start, address());
  if (link.faults.length > 0) warn(`The link is damaged: ${link.faults[0]}. Here is what could be read of it.`);
  return link;
}

const memory = new Memory(data.flags, () => localStorage, warn);
const opponent = new Opponent(new Values(game, data.packed), memory);
const session = new Session(opponent, data.start, data.targetNouns, linkInAddress(), render);
restoreTab(session, history.state, address());
const board = new Board(byId("frame"), game, data.layout, {
  pick: (edge) => session.playByPerson({ edge, color: session.pen }),
  begin: () => session.hurry(),
  miss: (u, v) => session.proceed(`${vertexLetter(u)}${vertexLetter(v)} is not an edge of the board.`),
});
let shownLink = currentLink();

function currentLink() {
  return writeLink(game, data.start, { moves: session.timeline.played, settings: session.settings });
}

/** Makes a change to the page. If that takes away what had the focus, the board gets it. @param {() => void} change */
function keepingFocus(change) {
  const hadFocus = document.activeElement !== document.body;
  change();
  const focused = document.activeElement;
  if (hadFocus && (focused === document.body || focused?.closest("[hidden]"))) board.focus();
}

function render() {
  keepingFocus(() => {
    board.show(boardScene(session));
    showPanels(session);
  });
  byId("copied").replaceChildren();
  // Until something changes, a damaged link stays in the address, where it can be mended.
  const changed = currentLink() === shownLink ? null : (shownLink = currentLink());
  history.replaceState(tabState(session, changed ?? address()), "", changed);
}

/** The answer goes beside the button, as the top of the page may be off the screen. */
async function copyLink() {
  const link = new URL(currentLink(), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    byId("copied").replaceChildren("Copied.");
  } catch {
    const shown = html("code", {}, link);
    byId("copied").replaceChildren("The browser would not copy the link. Copy it from here: ", shown);
    getSelection()?.selectAllChildren(shown);
  }
  byId("copied").scrollIntoView({ block: "nearest" });
}

/** What each button does, by its id. @type {Record<string, () => void>} */
const ACTIONS = {
  undo: () => session.step(-1),
  redo: () => session.step(1),
  hint: () => session.giveHint(),
  analysis: () => session.change({ analysis: session.isAnalyzing ? "off" : "on" }),
  restart: () => session.open({ moves: [], settings: session.settings }),
  stop: () => session.playByPerson(STOP),
  theme: toggleTheme,
  copy: copyLink,
  forget: () => {
    if (confirm("Forget all that the computer has learned about you in this game?")) memory.forget();
    render();
  },
  dismiss: () => {
    keepingFocus(() => (byId("notice").hidden = true));
    byId("notice-text").replaceChildren();
  },
};

/** Letters name vertices, so the shortcuts are other keys. @type {Record<string, string>} */
const SHORTCUTS = { "[": "undo", "]": "redo", "?": "hint", "=": "analysis", ".": "stop" };

/** @param {KeyboardEvent} event */
function onKey(event) {
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : "";
  const vertex = letter ? letter.charCodeAt(0) - 65 : Infinity;
  if (letter && (event.ctrlKey || event.metaKey || event.altKey)) {
    if (event.altKey || !"YZ".includes(letter)) return;
    session.step(letter === "Z" && !event.shiftKey ? -1 : 1);
  } else if (event.metaKey || (event.ctrlKey && !event.altKey)) {
    // These are the browser's. Ctrl with Alt is how some keyboards type brackets.
    return;
  } else if (event.repeat && (vertex < game.order || ["Enter", ".", "="].includes(event.key))) {
    // A key that is held acts once, on the board and on any button.
  } else if (vertex < game.order) board.touch(vertex);
  else if (event.key === "Escape" || event.key === "Backspace") board.select(-1);
  else if (/^[1-3]$/.test(event.key) && !event.altKey) session.pickPen(Number(event.key) - 1);
  else if (Object.hasOwn(SHORTCUTS, event.key)) ACTIONS[SHORTCUTS[event.key]]();
  else return;
  event.preventDefault();
}

/** @param {string} name @param {string | number} value @param {(Node | string)[]} label */
function radio(name, value, ...label) {
  return html("label", {}, html("input", { type: "radio", name, value }), html("span", {}, ...label));
}

/** The controls and explanations that depend on the game. */
function fitControlsToGame() {
  /** @type {(color: number) => (Node | string)[]} */
  const named = (color) => [swatch(COLOR_NAMES[color]), capitalized(COLOR_NAMES[color])];
  const seats = ["first", "second"].map((seat, player) => {
    return radio("you", seat, ...(game.rules.sharesColors ? [capitalized(seat)] : named(player)));
  });
  byId("seats").prepend(...seats);
  byId("pens").append(...game.colorsOf(0).map((color) => radio("pen", color, ...named(color))));
  const hasPens = game.colorsOf(0).length > 1;
  const hasStop = game.rules.turns.some(({ least, most }) => least !== most);
  byId("pens").hidden = byId("pen-keys").hidden = byId("pen-notation").hidden = !hasPens;
  byId("stop").hidden = byId("stop-keys").hidden = !hasStop;
  byId("turn-notation").hidden = game.rules.turns.every(({ most }) => most === 1);
  byId("turn").hidden = !hasPens && !hasStop;
  byId("cross").textContent = crossMeaning(game, data.targetNouns);
  const verb = game.rules.sharesColors ? "begins" : "moves first";
  byId("opener").textContent = `${capitalized(playerName(game, data.start.player))} ${verb}.`;
}

restoreTheme();
fitControlsToGame();
for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
document.addEventListener("keydown", onKey);
document.addEventListener("change", ({ target }) => {
  const { name, value } = /** @type {HTMLInputElement} */ (target);
  if (name === "pen") session.pickPen(Number(value));
  else session.change({ [name]: value });
});
addEventListener("hashchange", () => {
  ACTIONS.dismiss();
  const link = linkInAddress();
  shownLink = writeLink(game, data.start, link);
  session.hint = null;
  if (restoreTab(session, history.state, address())) session.proceed();
  else session.open(link);
});
session.proceed();
