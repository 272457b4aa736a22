// What a reload keeps beyond the link: the color in hand, and all that undo and redo can reach.
// It is the state of the tab's history entry, so tabs do not share it and it needs no storage.

/** @import { Session } from "./session.js" */
import { readLink, writeLink } from "./link.js";
import { Timeline } from "./timeline.js";

/** @typedef {{address: string, pen: number, current: number, games: {link: string, at: number}[]}} TabState */

/** @param {Session} session @param {string} address The link that the page would open with. @returns {TabState} */
export function tabState({ game, start, settings, sharedPen, games, current }, address) {
  const kept = games.map(({ timeline: { moves, at }, you }) => {
    return { link: writeLink(game, start, { moves, settings: { ...settings, you } }), at };
  });
  return { address, pen: sharedPen, current, games: kept };
}

/**
 * Returns whether the state was this page's at this address. The file may hold another game by now.
 * @param {Session} session @param {TabState | null} state @param {string} address
 */
export function restoreTab(session, state, address) {
  if (state?.address !== address) return false;
  const { game, start } = session;
  const links = state.games.map(({ link }) => readLink(game, start, link));
  if (links.some(({ faults }) => faults.length > 0) || state.pen >= game.rules.targets.length) return false;
  session.games = links.map(({ moves, settings }, index) => {
    return { timeline: new Timeline(game, start, moves, state.games[index].at), you: settings.you };
  });
  session.current = state.current;
  session.settings = links[state.current].settings;
  session.sharedPen = state.pen;
  return true;
}
