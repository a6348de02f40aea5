import { h, svg } from "../dom.js";

const [BAR, GAP, HEIGHT] = [5, 2, 26];
const WORDS = { rising: "Rising", falling: "Falling", steady: "Steady", quiet: "Quiet" };

/** Weekly amounts, oldest first, as bars, and their direction, if known, as a word. */
export function trend(weeks, direction) {
  const most = Math.max(...weeks) || 1;
  const bars = weeks.map((amount, week) => {
    const height = Math.max(1, (amount / most) * HEIGHT);
    return svg("rect", { x: week * (BAR + GAP), y: HEIGHT - height, width: BAR, height, rx: 1 });
  });
  const size = { width: weeks.length * (BAR + GAP) - GAP, height: HEIGHT };
  const described = {
    role: "img",
    "aria-label": `Reading in each of the last ${weeks.length} weeks`,
  };
  return h(
    "div",
    { class: "trend" },
    svg("svg", { ...size, ...described }, bars),
    direction && h("span", { class: "detail" }, WORDS[direction]),
  );
}
