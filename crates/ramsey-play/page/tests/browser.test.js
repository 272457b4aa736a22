// Plays on the page, in each browser.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { exported, picker } from "./program.js";
import { BROWSERS, Tab } from "./driver.js";

const SIM = "-n 6";
const SIM_PLUS = "-n 6 --edges any";
const THREE_COLORS = "-n 5 --colors 3";
const EVERY_CONTROL = "-n 5 --colors 3 --edges any";
/** Red completes the triangle ABC. */
const RED_LOSES = "AB,DE,AC,DF,BC";
const PHONE = { width: 360, height: 640, hasTouch: true };
const handle = (edge) => `[data-edge=${edge}] rect`;
const side = (you) => `[name=you][value=${you}]`;
const markOf = ({ winner, length }, mover) => (winner === "draw" ? winner : (winner === mover ? "W" : "L") + length);

/** Plays a game by pointer. At each step the marks must be the values that `probe` gives. */
async function playChecked(tab, choose, press = (x, y) => tab.page.mouse.click(x, y)) {
  while (!(await tab.isOver())) {
    const before = await tab.moves();
    const { moves, position } = tab.probe(before);
    const chosen = choose(moves).move;
    const [edge, pen] = chosen.split(":");
    if (pen) await tab.click(`[name=pen][value="${"rbg".indexOf(pen)}"]`);
    const shown = await tab.page.$$eval(".handle:not(.fatal), #stop-value:not(:empty)", (all) => {
      return all.map((mark) => [mark.dataset.edge ?? "stop", mark.textContent]);
    });
    const expected = moves.filter(({ move }) => move === "stop" || !pen || move.endsWith(pen));
    const marks = expected.map((one) => [one.move.split(":")[0], markOf(one, position.to_move)]);
    assert.deepEqual(Object.fromEntries(shown), Object.fromEntries(marks));
    await press(...(await tab.centers(chosen === "stop" ? "#stop" : handle(edge)))[0]);
    await tab.page.waitForFunction((before) => !location.hash.includes(`moves=${before}&`), {}, before);
    await tab.settled();
    const played = (await tab.moves()).slice(before.length).replace(/^,/, "");
    assert.ok(chosen === "stop" ? (await tab.moves()) !== before : played.startsWith(chosen), `${chosen}: ${played}`);
  }
  return tab.probe(await tab.moves());
}

function wholeGames(open) {
  test("the computer wins as second, and the losing triangle is shown", async (t) => {
    const tab = await open(t, SIM, "#moves=&analysis=on");
    const end = await playChecked(tab, (moves) => moves[0]);
    assert.deepEqual([end.winner, end.length, await tab.text("#headline")], ["second", 15, "The computer wins"]);
    const [, a, b, c] = /^You completed the red triangle (.)(.)(.)\.$/.exec(await tab.text("#detail"));
    assert.ok([a + b, a + c, b + c].every((edge) => end.position.red.includes(edge)));
    assert.deepEqual(await tab.texts(".vertex.marked"), [a, b, c]);
    assert.deepEqual([(await tab.texts(".decisive")).length, (await tab.texts(".wash")).length], [3, 1]);
  });

  test("by touch on a 360-pixel screen, a person who plays best wins K7 as second", async (t) => {
    const tab = await open(t, "-n 7", "#you=second&analysis=on", PHONE);
    await playChecked(tab, (moves) => moves[0], (x, y) => tab.page.touchscreen.tap(x, y));
    assert.equal(await tab.text("#headline"), "You win");
  });

  for (const flags of [SIM_PLUS, "-n 5 --colors 3 --target K3,P3,K3 --ending stuck", "--board K3x4 --target C4"]) {
    test(`two people play a whole game: ${flags}`, async (t) => {
      const tab = await open(t, flags, "#moves=&you=both&analysis=on");
      const pick = picker(3);
      const choose = (moves) => pick([...moves.slice(0, 3), ...moves.filter(({ move }) => move === "stop")]);
      const { winner } = await playChecked(tab, choose);
      assert.match(await tab.text("#headline"), { first: /^Red|first/, second: /^Blue|second/, draw: /draw/ }[winner]);
    });
  }
}

function input(open) {
  test("an edge is picked by its line, by its ends, or by a drag with mouse or finger", async (t) => {
    const tab = await open(t, SIM, "#you=both", PHONE);
    const { mouse, touchscreen } = tab.page;
    const [a, b, c, d, e, f] = await tab.centers(".vertex circle");
    await touchscreen.tap(0.7 * a[0] + 0.3 * b[0], 0.7 * a[1] + 0.3 * b[1]);
    // The first pair is an edge that is taken, and the second is one vertex twice.
    for (const end of [a, b, e, e, c, d]) await touchscreen.tap(...end);
    await mouse.move(...e);
    await mouse.down();
    await mouse.move(...f, { steps: 3 });
    await mouse.up();
    await touchscreen.touchStart(...d);
    for (const share of [0.1, 0.5, 1]) await touchscreen.touchMove(d[0], d[1] + share * (a[1] - d[1]));
    await touchscreen.touchEnd();
    assert.equal(await tab.moves(), "AB,CD,EF,AD");
  });

  test("a whole game by keyboard", async (t) => {
    const tab = await open(t, SIM_PLUS, "#you=both");
    assert.equal(await tab.keys("Tab Tab Enter ArrowRight Space ."), "AB+AD");
    assert.equal(await tab.keys("c Escape f E . ["), "AB+AD,EF+");
    assert.equal(await tab.keys("] Control+z Control+y"), "AB+AD,EF");
    await tab.keys("?");
    assert.match(await tab.text("#detail"), /^Try/);
    assert.equal(await tab.keys("= d b c d"), "AB+AD,EF,BD");
    assert.equal(await tab.text("#headline"), "Blue wins");
  });

  test("a vertex that is typed or tapped while the computer pauses begins the next edge", async (t) => {
    const tab = await open(t, SIM);
    await tab.pauseComputer();
    const [a, , c, d, e] = await tab.centers(".vertex circle");
    assert.equal(await tab.keys("a b"), "AB");
    const typed = (await tab.keys("a")).endsWith("AC") ? "d" : "c";
    assert.match(await tab.keys(typed), new RegExp(`^AB,..,A${typed}$`, "i"));
    await tab.page.mouse.click(...e);
    const played = await tab.moves();
    const [letter, end] = Object.entries({ A: a, C: c, D: d }).find(([letter]) => !played.includes(`${letter}E`));
    await tab.page.mouse.click(...end);
    assert.match(await tab.moves(), new RegExp(`^AB,..,..,..,${letter}E$`));
  });

  test("letters stay in pairs, and a pair that is not played says why", async (t) => {
    const tab = await open(t, "--board K3x3 --colors 2 --target P3 --ending stuck", "#you=both");
    const causes = { "a b": /AB is not an edge/, "d a": /AD is already blue/, "a e": /AE would complete a copy of/ };
    assert.equal(await tab.keys("a 2 = d"), "AD:b");
    for (const [keys, cause] of Object.entries(causes)) {
      assert.equal(await tab.keys(keys), "AD:b");
      assert.match(await tab.text("#detail"), cause);
    }
    assert.equal(await tab.keys("c f"), "AD:b,CF:b");
  });

  test("Backspace drops a letter, and never a move", async (t) => {
    const tab = await open(t, SIM, "#moves=AB&you=both");
    assert.equal(await tab.keys("c Backspace Backspace e f"), "AB,EF");
  });

  test("a key that is held, or a double click, plays one move", async (t) => {
    const tab = await open(t, SIM, "#you=both&analysis=on");
    await tab.keys("Tab Tab");
    assert.equal(await tab.hold("Enter"), "AB");
    assert.equal(await tab.hold(" "), "AB,AC");
    await tab.hold("e");
    assert.equal(await tab.keys("f"), "AB,AC,EF");
    await tab.page.focus("#values button");
    assert.match(await tab.hold("Enter"), /^AB,AC,EF,..$/);
    await tab.page.click("#values button", { count: 2 });
    assert.match(await tab.moves(), /^AB,AC,EF,..,..$/);
  });

  test("the focus goes to the board when what had it is gone", async (t) => {
    const tab = await open(t, SIM, "#moves=AB,DE,AC,DF&you=both&analysis=on&x");
    const focused = () => tab.page.evaluate(() => document.activeElement.id || document.activeElement.dataset.edge);
    const pressEnterOn = async (selector) => {
      await tab.page.$eval(selector, (element) => element.focus());
      await tab.keys("Enter");
      return focused();
    };
    assert.match(await pressEnterOn("#dismiss"), /^[A-F]{2}$/);
    for (const selector of ["[data-edge=BC]", "#values [aria-label^=BC]"]) {
      assert.equal(await pressEnterOn(selector), "board");
      assert.equal(await tab.keys("Enter"), RED_LOSES);
      await tab.keys("[");
      assert.match(await focused(), /^[A-F]{2}$/);
    }
  });
}

function keeping(open) {
  test("undo takes back the reply too, redo restores it, and the link holds the position", async (t) => {
    const tab = await open(t, SIM);
    await tab.click(handle("AB"));
    const played = await tab.moves();
    assert.match(played, /^AB,..$/);
    await tab.click("#undo");
    assert.deepEqual([await tab.moves(), await tab.attribute("#undo", "aria-disabled")], ["", "true"]);
    await tab.click("#redo");
    await tab.reload();
    assert.equal(await tab.attribute("#board", "aria-label"), `Board: AB red, ${played.slice(3)} blue`);
    await tab.page.evaluate(() => (location.hash = "#moves=EF&you=both"));
    await tab.page.waitForSelector("#board[aria-label='Board: EF red']");
    assert.equal(await tab.keys("[ ["), played);
  });

  test("changing sides neither rewrites a result nor plays the person's move", async (t) => {
    for (const [moves, you] of [[RED_LOSES, "second"], [RED_LOSES, "both"], ["AB,CD", "second"]]) {
      const headline = moves === RED_LOSES ? "The computer wins" : "Your move";
      const tab = await open(t, SIM, `#moves=${moves}`);
      await tab.click(side(you));
      assert.match(await tab.moves(), you === "both" ? /^$/ : /^..$/);
      await tab.click("#undo");
      assert.deepEqual([await tab.moves(), await tab.text("#headline")], [moves, headline]);
      assert.equal(await tab.attribute("[name=you]:checked", "value"), "first");
    }
  });

  test("a second person can take over from the computer, and hand back", async (t) => {
    const tab = await open(t, SIM, "#moves=AB,CD");
    await tab.click(side("both"));
    assert.equal(await tab.keys("e f"), "AB,CD,EF");
    await tab.click(side("first"));
    assert.match(await tab.moves(), /^AB,CD,EF,..$/);
  });

  test("undo brings back a game that New left, even after a reload", async (t) => {
    const tab = await open(t, SIM, "#moves=AB,CD&you=both");
    await tab.click("#restart");
    await tab.click("#restart");
    assert.match(await tab.text("#detail"), /Undo brings back the last game/);
    assert.equal(await tab.keys("e f"), "EF");
    await tab.reload();
    assert.equal(await tab.keys("[ ["), "AB,CD");
    assert.equal(await tab.keys("] ]"), "EF");
  });

  test("a reload keeps the color in hand, the theme and redo", async (t) => {
    const tab = await open(t, THREE_COLORS, "#you=both");
    await tab.keys("a b c d [ 3");
    const [usual] = await tab.styles("body", "backgroundColor");
    await tab.click("#theme");
    await tab.reload();
    assert.notEqual((await tab.styles("body", "backgroundColor"))[0], usual);
    assert.equal(await tab.keys("] a e"), "AB:r,CD:r,AE:g");
  });

  test("a link is read past a full stop, and a damaged one as far as it goes, with a message as text", async (t) => {
    const whole = await open(t, SIM, "#moves=AB,CD.");
    assert.equal(await whole.attribute("#board", "aria-label"), "Board: AB red, CD blue");
    assert.equal(await whole.isOnScreen("#notice"), false);
    const tab = await open(t, SIM, "#moves=AB,EF,<i>x</i>,AC");
    assert.match(await tab.text("#notice-text"), /damaged: “<I>X<\/I>” is not an edge/);
    assert.deepEqual(await tab.texts("i"), []);
    assert.equal(await tab.attribute("#board", "aria-label"), "Board: AB red, EF blue");
    assert.match(await tab.moves(), /,AC$/);
    assert.match(await tab.keys("c d"), /^AB,EF,CD/);
  });

  test("Copy link answers on the screen, and shows the link if it cannot copy", async (t) => {
    const tab = await open(t, SIM, "#moves=AB,CD", { width: 375, height: 553 });
    const copy = async (isAllowed, answer) => {
      await tab.page.evaluate((isAllowed) => {
        navigator.clipboard.writeText = async (text) => (isAllowed ? (window.copied = text) : JSON.parse(""));
      }, isAllowed);
      await tab.click("#copy");
      assert.match(await tab.text("#copied"), answer);
      assert.ok(await tab.isOnScreen("#copied"));
    };
    const link = `${exported(SIM).url}#moves=AB,CD`;
    await copy(true, /^Copied/);
    await copy(false, /would not copy/);
    assert.deepEqual(await tab.page.evaluate(() => [window.copied, String(getSelection()).trim()]), [link, link]);
  });

  test("the opponent remembers a mistake across visits, and keeps a damaged memory", async (t) => {
    const moves = "AB,CD,AC";
    const { winner, move } = exported(SIM).probe(moves).moves.at(-1);
    assert.equal(winner, "first");
    const tab = await open(t, SIM, `#moves=${moves}&you=second`);
    const { page } = tab;
    await tab.click(handle(move));
    await tab.reload();
    assert.match(await tab.text("#learned"), /in 1 position\. You went wrong in 1/);
    await page.evaluate(() => localStorage.setItem("ramsey-learning -n 6", "{broken"));
    await tab.reload();
    assert.match(await tab.text("#notice-text"), /damaged, so it starts afresh/);
    assert.deepEqual(await page.evaluate(() => ({ ...localStorage })), { "ramsey-learning -n 6 damaged 1": "{broken" });

    await page.evaluateOnNewDocument(() => {
      Object.defineProperty(window, "localStorage", { get: () => JSON.parse("") });
    });
    await tab.reload();
    assert.match(await tab.text("#notice-text"), /keeps no data/);
    await tab.click("#theme");
    await tab.click("#restart");
    assert.match(await tab.moves(), /^..$/);
  });
}

function showing(open) {
  test("the page says who moves first, and explains the marks and notation that its game has", async (t) => {
    const explained = [
      [SIM, /Red moves first.*× marks an edge that would complete a triangle, which loses/s, /CE:r|AB\+/],
      [EVERY_CONTROL, /The first player begins.*CE:r colors it red.*AB\+CE is one turn/s, /moves first/],
      ["-n 5 --goal achieve --red AB --to-move blue", /Blue moves first/, /×/],
    ];
    for (const [flags, present, absent] of explained) {
      const shown = await (await open(t, flags, "#you=both")).text("main");
      assert.match(shown, present);
      assert.doesNotMatch(shown, absent);
    }
  });

  test("End turn shows its value with a hint or analysis, and follows undo, as does the list of moves", async (t) => {
    const tab = await open(t, SIM_PLUS, "#moves=AB+&you=both");
    const label = (moves) => `End turn ${markOf(tab.probe(moves).moves.find(({ move }) => move === "stop"), "first")}`;
    assert.notEqual(label("AB+"), label("AB+CD+"));
    const labels = { "?": label("AB+"), "c d": "End turn", "=": label("AB+CD+"), ".": "End turn", "[ [": label("AB+") };
    for (const [keys, expected] of Object.entries(labels)) {
      await tab.keys(keys);
      assert.equal(await tab.text("#stop"), expected, keys);
    }
    assert.deepEqual([await tab.texts("#record [aria-current]"), await tab.texts(".undone")], [["AB+"], ["CD"]]);
    await tab.keys("[");
    assert.deepEqual([await tab.text("#stop"), await tab.attribute("#stop", "aria-label")], ["End turn", "End turn"]);
  });

  test("the board and its controls fit on the screen, and the controls are large enough for a finger", async (t) => {
    for (const link of ["#moves=AB:r+&analysis=on", "#moves=AB:r+&damaged"]) {
      const tab = await open(t, EVERY_CONTROL, link);
      for (const [width, height] of [[375, 553], [740, 340], [360, 640], [568, 320], [932, 430], [1280, 560]]) {
        await tab.page.setViewport({ width, height });
        assert.ok(await tab.isOnScreen("#status, #board, #pens input, #stop, #tools button"), `${width}x${height}`);
        const [overflow, board, control] = await tab.page.evaluate(() => {
          const least = (selector) => Math.min(...[...document.querySelectorAll(selector)].flatMap((element) => {
            return [element.offsetWidth, element.offsetHeight];
          }));
          return [document.documentElement.scrollWidth - innerWidth, least("#frame"), least("#tools button, #stop")];
        });
        assert.ok(overflow <= 0 && board >= 180 && control >= 44, `${width}x${height}: ${[overflow, board, control]}`);
      }
    }
  });

  test("in light and dark, text and edges stand out and the colors differ by pattern", async (t) => {
    const tab = await open(t, THREE_COLORS, "#moves=AB:r,CD:b,AC:g&you=both");
    const luminance = (color) => {
      const [r, g, b] = color.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const isSystemDark = await tab.page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches);
    for (const isDark of [isSystemDark, !isSystemDark]) {
      const behind = luminance((await tab.styles("#play", "backgroundColor"))[0]);
      assert.equal(behind < 0.5, isDark);
      const inks = [await tab.styles("#board .ink", "stroke"), await tab.styles("#headline, #detail", "color")].flat();
      for (const ink of inks) assert.ok(Math.max(luminance(ink) / behind, behind / luminance(ink)) >= 4.5, ink);
      assert.equal(new Set(await tab.styles("#board .ink", "strokeDasharray")).size, 3);
      await tab.click("#theme");
    }
  });
}

for (const [name, launch] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser.close());
    for (const tests of [wholeGames, input, keeping, showing]) tests((...args) => Tab.open(browser, ...args));
  });
}
