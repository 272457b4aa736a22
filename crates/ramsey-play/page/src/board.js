// The board as SVG, and the ways to pick an edge: tap it, tap or drag between its ends, or use the keys.

/** @import { Game, Position } from "./rules.js" */
import { svg } from "./dom.js";
import { COLOR_NAMES, edgeText, vertexLetter } from "./notation.js";
import { FREE, NO_EDGE } from "./rules.js";

/**
 * @typedef {[number, number]} Point
 * @typedef {{vertices: Point[], handles: Point[]}} Layout
 * @typedef {{kind: string, text: string, spoken: string}} Mark What the handle of a free edge shows and says.
 * @typedef {object} Scene
 * @property {Position} position
 * @property {Map<number, Mark>} marks One for each free edge, or none once the game is over.
 * @property {number[]} recent The edges of the last turn.
 * @property {number} hinted
 * @property {number} pen The color that a pick would give, or FREE if nothing can be picked now.
 *
 * @typedef {object} Listener
 * @property {(edge: number) => void} pick
 * @property {() => void} begin Called before a vertex is taken, so that the person's turn can come first.
 * @property {(u: number, v: number) => void} miss Called with two vertices that no edge joins.
 */

const NO_VERTEX = -1;
const VERTEX_RADIUS = 10;
const [VERTEX_REACH, HANDLE_REACH, EDGE_REACH] = [16, 10, 12];

/** @param {Point} a @param {Point} b */
function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** @param {Point} point @param {Point[]} ends */
function distanceToSegment(point, [a, b]) {
  const along = ((point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])) / distance(a, b) ** 2;
  const share = Math.min(1, Math.max(0, along));
  return distance(point, [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])]);
}

/** The index of the least distance, or -1 if none is within reach. @param {number[]} distances @param {number} reach */
function nearest(distances, reach) {
  return distances.indexOf(Math.min(reach, ...distances));
}

export class Board {
  /** @param {HTMLElement} frame @param {Game} game @param {Layout} layout @param {Listener} listener */
  constructor(frame, game, layout, { pick, begin, miss }) {
    this.game = game;
    this.layout = layout;
    this.pick = pick;
    this.begin = begin;
    this.miss = miss;
    /** @type {Scene | null} */
    this.scene = null;
    this.selected = NO_VERTEX;
    this.pressed = NO_VERTEX;
    this.cursor = 0;
    this.glow = svg("g", {});
    this.preview = svg("g", {});
    this.lines = game.edges.map((_, edge) => this.line(edge, "free"));
    this.inks = svg("g", {});
    this.handles = layout.handles.map(([x, y], edge) => {
      const place = { transform: `translate(${x} ${y})`, role: "button", "data-edge": edgeText(game, edge) };
      const handle = svg("g", place, svg("rect", {}), svg("text", { y: 2.45 }));
      handle.addEventListener("focus", () => this.aim(edge));
      handle.addEventListener("blur", () => this.aim(NO_EDGE));
      // A screen reader's click comes with no pointer.
      handle.addEventListener("click", (event) => event.detail === 0 && pick(edge));
      return handle;
    });
    this.vertices = layout.vertices.map(([x, y], vertex) => {
      const parts = [svg("circle", { r: VERTEX_RADIUS }), svg("text", { y: 3.6 }, vertexLetter(vertex))];
      return svg("g", { class: "vertex", transform: `translate(${x} ${y})`, "aria-hidden": "true" }, ...parts);
    });
    const reach = Math.max(100, ...layout.vertices.map(([x]) => Math.abs(x))) + VERTEX_REACH;
    const heights = layout.vertices.map(([, y]) => y);
    const [top, bottom] = [Math.min(...heights) - VERTEX_REACH, Math.max(...heights) + VERTEX_REACH];
    const layers = [this.glow, ...this.lines, this.preview, this.inks, ...this.handles, ...this.vertices];
    const viewBox = `${-reach} ${top} ${2 * reach} ${bottom - top}`;
    const attributes = { id: "board", viewBox, role: "group", tabindex: -1 };
    this.root = /** @type {SVGSVGElement} */ (svg("svg", attributes, ...layers));
    frame.append(this.root);
    this.listen();
  }

  /** @param {number} edge */
  ends(edge) {
    return this.game.edges[edge].map((vertex) => this.layout.vertices[vertex]);
  }

  /** @param {number} edge @param {string} kind */
  line(edge, kind) {
    return this.stroke(this.ends(edge), kind);
  }

  /** @param {Point[]} ends @param {string} kind */
  stroke([[x1, y1], [x2, y2]], kind) {
    return svg("line", { class: kind, x1, y1, x2, y2, style: `transform-origin: ${x1}px ${y1}px` });
  }

  /** @param {Scene} scene */
  show(scene) {
    const { position, marks, recent, hinted, pen } = scene;
    const before = this.scene?.position.colors ?? position.colors;
    const hadFocus = this.root.contains(document.activeElement);
    const isSame = this.scene?.position === position;
    this.scene = scene;
    const { colors, copy } = position;
    const colored = colors.flatMap((color, edge) => (color === FREE ? [] : [edge]));
    this.lines.forEach((line, edge) => line.classList.toggle("gone", colors[edge] !== FREE));
    this.inks.replaceChildren(...colored.map((edge) => {
      const states = [before[edge] === FREE && "new", copy && (copy.edges.includes(edge) ? "decisive" : "faded")];
      return this.line(edge, ["ink", COLOR_NAMES[colors[edge]], ...states.filter(Boolean)].join(" "));
    }));
    const glowing = (copy?.edges ?? recent).map((edge) => this.line(edge, `glow ${COLOR_NAMES[colors[edge]]}`));
    this.glow.replaceChildren(...glowing, ...(hinted === NO_EDGE ? [] : [this.line(hinted, "hint")]));
    if (copy?.edges.length === 3 && copy.vertices.length === 3) {
      const points = copy.vertices.map((vertex) => this.layout.vertices[vertex]).join(" ");
      this.glow.prepend(svg("polygon", { class: `wash ${COLOR_NAMES[copy.color]}`, points }));
    }
    if (!marks.has(this.cursor)) this.cursor = this.neighborOfCursor(1);
    this.handles.forEach((_, edge) => this.showHandle(edge, marks.get(edge), pen !== FREE));
    const spoken = colored.map((edge) => `${edgeText(this.game, edge)} ${COLOR_NAMES[colors[edge]]}`);
    this.root.setAttribute("aria-label", `Board: ${spoken.join(", ") || "empty"}`);
    this.root.setAttribute("class", COLOR_NAMES[copy?.color ?? pen] ?? "");
    if (hadFocus) this.focus();
    this.select(isSame ? this.selected : NO_VERTEX);
  }

  /** Focuses a free edge, or the whole board once the game is over. */
  focus() {
    (this.scene?.marks.has(this.cursor) ? this.handles[this.cursor] : this.root).focus({ preventScroll: true });
  }

  /** @param {number} edge @param {Mark | undefined} mark @param {boolean} isEnabled */
  showHandle(edge, mark, isEnabled) {
    const handle = this.handles[edge];
    handle.setAttribute("class", mark ? `handle ${mark.kind}` : "gone");
    handle.setAttribute("tabindex", edge === this.cursor ? "0" : "-1");
    handle.setAttribute("aria-disabled", String(!isEnabled));
    handle.setAttribute("aria-label", mark?.spoken ?? "");
    const [box, label] = handle.children;
    label.textContent = mark?.text ?? "";
    const [width, height] = [[4.4, 4.4], [11, 11], [17, 11], [21.5, 11], [23, 11]][label.textContent.length];
    const shape = { x: -width / 2, y: -height / 2, width, height, rx: height / 2 };
    for (const [name, value] of Object.entries(shape)) box.setAttribute(name, String(value));
  }

  /** The next free edge in the alphabet, or the one before. @param {number} direction */
  neighborOfCursor(direction) {
    const edges = [...new Set([this.cursor, ...(this.scene?.marks.keys() ?? [])])];
    edges.sort((a, b) => edgeText(this.game, a).localeCompare(edgeText(this.game, b), "en"));
    return edges[(edges.indexOf(this.cursor) + direction + edges.length) % edges.length];
  }

  get isOpen() {
    return this.scene !== null && this.scene.pen !== FREE;
  }

  /** Shows which edge a click would color. @param {number} edge */
  aim(edge) {
    const isAimed = this.isOpen && this.scene?.position.colors[edge] === FREE;
    this.preview.replaceChildren(...(isAimed ? [this.line(edge, "ink preview")] : []));
    this.root.style.cursor = isAimed ? "pointer" : "";
  }

  /** @param {number} vertex */
  select(vertex) {
    this.selected = vertex;
    this.vertices.forEach((element, other) => {
      element.classList.toggle("marked", other === vertex || !!this.scene?.position.copy?.vertices.includes(other));
    });
    this.aim(this.handles.findIndex((handle) => handle.matches(":focus-visible")));
  }

  /** Takes a vertex as the first end of an edge, or as the second. @param {number} vertex */
  touch(vertex) {
    this.begin();
    if (!this.isOpen) return;
    const first = this.selected;
    // Two vertices are always used up together, or one would pair with the first of the next edge.
    this.select(first === NO_VERTEX ? vertex : NO_VERTEX);
    if (first === NO_VERTEX || first === vertex) return;
    const edge = this.game.edgeBetween(first, vertex);
    if (edge === NO_EDGE) this.miss(first, vertex);
    else this.pick(edge);
  }

  /** What lies under the pointer: a vertex, else a handle, else the nearest line. @param {PointerEvent} event */
  locate(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.root.getScreenCTM()?.inverse());
    /** @type {Point} */
    const point = [x, y];
    const toHandles = this.layout.handles.map((at, edge) => (this.scene?.marks.has(edge) ? distance(point, at) : 1e9));
    const toVertices = this.layout.vertices.map((at) => distance(point, at));
    const vertex = nearest(toVertices, Math.min(VERTEX_REACH, ...toHandles));
    const handle = nearest(toHandles, HANDLE_REACH);
    const toLines = this.game.edges.map((_, edge) => distanceToSegment(point, this.ends(edge)));
    return { point, vertex, edge: handle === NO_EDGE ? nearest(toLines, EDGE_REACH) : handle };
  }

  listen() {
    const { root } = this;
    root.addEventListener("pointerdown", (event) => {
      const vertex = event.button === 0 ? this.locate(event).vertex : NO_VERTEX;
      if (vertex !== NO_VERTEX) this.begin();
      this.pressed = this.isOpen ? vertex : NO_VERTEX;
    });
    // A click must not focus the board, or Space and Enter would color an edge that the person never chose.
    root.addEventListener("mousedown", (event) => {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    });
    // A finger on a vertex draws an edge. Anywhere else it scrolls the page.
    root.addEventListener("touchmove", (event) => this.pressed !== NO_VERTEX && event.preventDefault(), {
      passive: false,
    });
    root.addEventListener("pointermove", (event) => {
      const { point, vertex, edge } = this.locate(event);
      const from = this.pressed === NO_VERTEX ? this.selected : this.pressed;
      if (vertex !== NO_VERTEX) {
        this.aim(from === NO_VERTEX ? NO_EDGE : this.game.edgeBetween(from, vertex));
        root.style.cursor = this.isOpen ? "pointer" : "";
      } else if (this.pressed !== NO_VERTEX) {
        this.preview.replaceChildren(this.stroke([this.layout.vertices[from], point], "ink preview"));
      } else {
        this.aim(from === NO_VERTEX ? edge : NO_EDGE);
      }
    });
    root.addEventListener("pointerup", (event) => {
      const { vertex, edge } = this.locate(event);
      const { pressed } = this;
      this.pressed = NO_VERTEX;
      if (event.button !== 0) return;
      if (pressed !== NO_VERTEX && pressed !== vertex) this.select(vertex === NO_VERTEX ? NO_VERTEX : pressed);
      if (vertex !== NO_VERTEX) this.touch(vertex);
      else if (this.selected !== NO_VERTEX) this.select(NO_VERTEX);
      else if (pressed === NO_VERTEX && edge !== NO_EDGE) this.pick(edge);
    });
    for (const type of ["pointerleave", "pointercancel"]) {
      root.addEventListener(type, () => {
        this.pressed = NO_VERTEX;
        this.aim(NO_EDGE);
      });
    }
    root.addEventListener("keydown", (event) => {
      const direction = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      const focused = this.handles.findIndex((handle) => handle === event.target);
      if (focused === NO_EDGE || event.altKey || !(direction || event.key === "Enter" || event.key === " ")) return;
      event.preventDefault();
      this.cursor = focused;
      if (!direction) return event.repeat || this.pick(focused);
      this.cursor = this.neighborOfCursor(direction);
      this.handles.forEach((handle, edge) => handle.setAttribute("tabindex", edge === this.cursor ? "0" : "-1"));
      this.handles[this.cursor].focus();
    });
  }
}
