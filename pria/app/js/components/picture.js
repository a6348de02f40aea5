/** The profile graph. The daemon lays it out; this draws it to fit, and labels what there is room for. */

import { fill, h, svg } from "../dom.js";

const MARGIN = 22;
const RADIUS = { interest: [7, 9], entity: [3, 3], topic: [3, 3], article: [2, 2] };
const LETTER_WIDTH = { interest: 7.8, entity: 6.2, topic: 6.2 };
const LINE_HEIGHT = 16;
const LONGEST_LABEL = 26;

export function picture(graph, hueOf, signal) {
  const canvas = h("div");
  const observer = new ResizeObserver(
    () => canvas.clientWidth && fill(canvas, drawing(graph, hueOf, canvas.clientWidth)),
  );
  observer.observe(canvas);
  signal.addEventListener("abort", () => observer.disconnect());
  const caption =
    "Large dots are interests. Around them lie the articles that you read, and the names and topics that join them.";
  return h("figure", { class: "picture" }, canvas, h("figcaption", { class: "detail" }, caption));
}

function drawing({ nodes, edges }, hueOf, width) {
  const height = Math.min(width * 1.1, 440);
  const dots = new Map(
    nodes.map((node) => {
      const [least, growth] = RADIUS[node.kind];
      const x = MARGIN + node.x * (width - 2 * MARGIN);
      const y = MARGIN + node.y * (height - 2 * MARGIN);
      return [node.id, { ...node, x, y, r: least + growth * node.size, hue: hueOf(node.interest) }];
    }),
  );
  const lines = edges.map(({ source, target }) => {
    const [from, to] = [dots.get(source), dots.get(target)];
    return svg("line", {
      class: from.hue === to.hue && from.hue,
      x1: from.x,
      y1: from.y,
      x2: to.x,
      y2: to.y,
    });
  });
  const circles = [...dots.values()].map(({ x, y, r, kind, hue, label }) =>
    svg("circle", { class: `${kind} ${hue}`, cx: x, cy: y, r }, svg("title", {}, label)),
  );
  const described = {
    role: "img",
    "aria-label": "A map of your interests, which are listed below",
  };
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, ...described },
    lines,
    circles,
    labels([...dots.values()], width, height),
  );
}

/** Interests choose first, then the largest. A label that finds no free spot is left out. */
function labels(dots, width, height) {
  const rank = (dot) => (dot.kind === "interest") + dot.size;
  const taken = dots
    .filter(({ kind }) => kind === "interest")
    .map(({ x, y, r }) => ({ x, y, half: r }));
  const isFree = (box) =>
    box.y > LINE_HEIGHT / 2 &&
    box.y < height - LINE_HEIGHT / 2 &&
    taken.every(
      (other) =>
        Math.abs(other.x - box.x) > other.half + box.half + 4 ||
        Math.abs(other.y - box.y) >= LINE_HEIGHT,
    );
  return dots
    .filter(({ kind }) => kind in LETTER_WIDTH)
    .sort((a, b) => rank(b) - rank(a))
    .map((dot) => {
      const text =
        dot.label.length > LONGEST_LABEL
          ? `${dot.label.slice(0, LONGEST_LABEL - 1).trim()}…`
          : dot.label;
      const half = (text.length * LETTER_WIDTH[dot.kind]) / 2;
      const x = Math.min(Math.max(dot.x, half), width - half);
      const gap = dot.kind === "interest" ? Math.max(dot.r + 10, LINE_HEIGHT + 1) : dot.r + 8;
      const spot = [dot.y - gap, dot.y + gap].map((y) => ({ x, y, half })).find(isFree);
      if (!spot) return null;
      taken.push(spot);
      return svg("text", { class: `${dot.kind} ${dot.hue}`, x: spot.x, y: spot.y }, text);
    });
}
