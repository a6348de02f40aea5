/** The profile graph. The daemon lays it out; this draws it to fit, and labels what there is room for. */

import { fill, h, svg } from "../dom.js";

const MARGIN = 24;
const RADIUS = { interest: [6, 7], entity: [2.5, 2], topic: [2.5, 2], article: [2, 1.5] };
const LETTER_WIDTH = { interest: 8.6, entity: 5.9, topic: 5.9 };
const LINE_HEIGHT = 14;
const LONGEST_LABEL = 24;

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
  const all = [...dots.values()];
  const halos = all.filter(({ kind }) => kind === "interest").map((hub) => halo(hub, all));
  const washes = halos.map(({ x, y, rx, ry, hue }) =>
    svg("ellipse", { class: `halo ${hue}`, cx: x, cy: y, rx, ry }),
  );
  const described = {
    role: "img",
    "aria-label": "A map of your interests, which are listed below",
  };
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, ...described },
    washes,
    lines,
    circles,
    labels(halos, all, width, height),
  );
}

/** The patch that an interest's dots cover. It carries the first term of the interest's name. */
function halo(hub, dots) {
  const own = dots.filter(({ interest }) => interest === hub.interest);
  const reach = (axis) => {
    const distances = own.map((dot) => Math.abs(dot[axis] - hub[axis])).sort((a, b) => a - b);
    // Not the farthest: a name that two interests share lies between them.
    return distances[Math.floor(distances.length * 0.8)] + 10;
  };
  const ry = reach("y");
  return { ...hub, label: hub.label.split(", ")[0], rx: reach("x"), ry, r: ry };
}

/** Interests choose first, then the largest. A label that finds no free spot is left out. */
function labels(halos, dots, width, height) {
  const taken = dots.map(({ x, y, r }) => ({ x, y, dx: r, dy: r }));
  const apart = (a, b) => Math.abs(a.x - b.x) >= a.dx + b.dx || Math.abs(a.y - b.y) >= a.dy + b.dy;
  const inside = ({ y, dy }) => y >= dy && y <= height - dy;
  const names = dots
    .filter(({ kind }) => kind === "entity" || kind === "topic")
    .sort((a, b) => b.size - a.size);
  return [...halos, ...names].map(({ label, kind, hue, x, y, r }) => {
    const text =
      label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1).trim()}…` : label;
    const [dx, dy] = [(text.length * LETTER_WIDTH[kind]) / 2, LINE_HEIGHT / 2];
    const [across, down] = [r + dx + 3, r + dy + 1];
    const beside =
      kind === "interest"
        ? []
        : [
            [across, 0],
            [-across, 0],
          ];
    const spots = [[0, -down], [0, down], ...beside]
      .map(([right, below]) => ({
        x: Math.min(Math.max(x + right, dx), width - dx),
        y: y + below,
        dx,
        dy,
      }))
      .filter(inside);
    const free = spots.find((spot) => taken.every((other) => apart(spot, other)));
    const spot = free ?? (kind === "interest" && spots[0]);
    if (!spot) return null;
    taken.push(spot);
    return svg("text", { class: `${kind} ${hue}`, x: spot.x, y: spot.y }, text);
  });
}
