import { h, svg } from "../dom.js";

const [BAR, GAP, HEIGHT] = [5, 2, 26];
const MONTH = 4;

/** Weekly amounts, oldest first, as bars and as a word. */
export function trend(weeks) {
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
    h("span", { class: "detail" }, direction(weeks)),
  );
}

function direction(weeks) {
  const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);
  const [lately, before] = [sum(weeks.slice(-MONTH)), sum(weeks.slice(-2 * MONTH, -MONTH))];
  if (lately === 0) return "Quiet";
  if (lately > before * 1.4) return "Rising";
  return lately < before / 1.4 ? "Falling" : "Steady";
}
