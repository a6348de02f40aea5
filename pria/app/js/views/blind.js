import { buttonRow, empty, heading, notice, section } from "../components/layout.js";
import { busy } from "../components/progress.js";
import { tabs } from "../components/tabs.js";
import { fill, h } from "../dom.js";
import { counted } from "../format.js";
import { queue } from "../queue.js";

const RANKERS = { pria: "PrIA", google: "Google News" };
const MEASURES = {
  precision_at_5: "Precision at 5",
  precision_at_10: "Precision at 10",
  average_precision: "Average precision",
};
const BASELINE =
  "Google’s list is its public order, the same for everyone. Unlike the signed-in baseline of the PrIA paper, it is not personalised.";

export async function render(root, { transport, signal, events }) {
  const body = h("div");
  const nextStep = buttonRow();
  const inTurn = queue();
  let shown = 0;

  function draw({ round, totals, unavailable }) {
    const marks = new Map(
      round?.tabs.flatMap(({ items }) => items.map(({ id, useful }) => [id, useful])),
    );
    const panels = round?.tabs.map((tab) => ({
      label: tab.ranker ? `List ${tab.name}: ${RANKERS[tab.ranker]}` : `List ${tab.name}`,
      draw: () =>
        h(
          "ol",
          { class: "ballot" },
          tab.items.map((item) => headline(round, item, marks)),
        ),
    }));
    const open = round && !round.revealed;
    fill(
      body,
      round?.revealed &&
        section(
          "This round",
          scores(Object.fromEntries(round.tabs.map((tab) => [tab.ranker, tab.scores]))),
        ),
      totals &&
        !open &&
        (totals.rounds > 1 || !round) &&
        section(`Mean of ${counted(totals.rounds, "round")}`, scores(totals)),
      !open && invitation(round, unavailable),
      round &&
        tabs("Lists", panels, shown, (index) => {
          shown = index;
          drawNextStep(round);
        }),
      open && nextStep,
    );
  }

  /** A list that was never gone through would score nothing, so both come before the result. */
  function drawNextStep(round) {
    const tab = round.tabs[shown];
    const waiting = round.tabs.findIndex((other) => other !== tab && !other.done);
    async function finish() {
      await transport.act({ type: "blind_done", test: round.id, tab: tab.name }, 0);
      return transport.blind();
    }
    const reveal = transport.revealBlindRound;
    if (!tab.done)
      fill(nextStep, step(`I have been through list ${tab.name}`, finish, waiting < 0 ? shown : waiting));
    else if (waiting >= 0)
      fill(nextStep, step(`Go on to list ${round.tabs[waiting].name}`, transport.blind, waiting));
    else if (reveal) fill(nextStep, step("Reveal which is which", reveal));
    else fill(nextStep, notice("Reveal the result on the laptop."));
  }

  function invitation(round, unavailable) {
    if (unavailable) return round ? notice(unavailable) : empty("No test just now", unavailable);
    if (!transport.newBlindRound) return notice("Start a round on the laptop, and mark it here.");
    return buttonRow(
      step(round ? "Start another round" : "Start a round", transport.newBlindRound),
    );
  }

  function step(label, request, tabAfter = 0) {
    async function onclick({ currentTarget }) {
      const test = await busy(currentTarget, inTurn(request));
      const staysPut = tabAfter === shown && test.round?.tabs[shown].done && !test.round.revealed;
      shown = tabAfter;
      draw(test);
      if (!staysPut) scrollTo(0, 0);
    }
    return h("button", { class: "primary", "data-focus": "step", onclick }, label);
  }

  function headline(round, { id, title, source }, marks) {
    async function onchange() {
      const useful = box.checked;
      marks.set(id, useful);
      try {
        await inTurn(() => transport.act({ type: "blind_mark", test: round.id, id, useful }, 0));
      } catch (error) {
        box.checked = !useful;
        marks.set(id, !useful);
        throw error;
      }
    }
    const box = h("input", {
      type: "checkbox",
      checked: marks.get(id),
      disabled: round.revealed,
      onchange,
    });
    const text = h(
      "span",
      {},
      h("span", { class: "name", dir: "auto" }, title),
      h("span", { class: "detail" }, source),
    );
    return h("li", {}, h("label", { class: "check" }, box, text));
  }

  root.append(
    heading(
      "Blind test",
      "One list is PrIA’s and one is Google News’s. Tick the headlines that are useful to you in both, then see which is which.",
    ),
    body,
    h(
      "p",
      { class: "detail footnote" },
      `${BASELINE} The scores are worked out on your laptop, and your ticks do not train PrIA.`,
    ),
  );
  const load = async () => draw(await transport.blind());
  events.addEventListener("digest", load, { signal });
  await load();
}

function scores(byRanker) {
  const rankers = Object.keys(RANKERS);
  const line = ([measure, label]) => {
    const values = rankers.map((ranker) => byRanker[ranker][measure]);
    const cell = (value) =>
      h("td", { class: value > Math.min(...values) && "ahead" }, value.toFixed(2));
    return h("tr", {}, h("th", { scope: "row" }, label), values.map(cell));
  };
  const columns = ["Measure", ...Object.values(RANKERS)].map((name) =>
    h("th", { scope: "col" }, name),
  );
  return h(
    "table",
    { class: "figures" },
    h("thead", {}, h("tr", {}, columns)),
    h("tbody", {}, Object.entries(MEASURES).map(line)),
  );
}
