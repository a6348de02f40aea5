import { downloadButton } from "../components/files.js";
import { icon } from "../components/icon.js";
import { buttonRow, empty, heading, section } from "../components/layout.js";
import { confirmedLoss } from "../components/loss.js";
import { picture } from "../components/picture.js";
import { starterPicker } from "../components/starters.js";
import { toast } from "../components/toast.js";
import { trend } from "../components/trend.js";
import { fill, h } from "../dom.js";
import { counted, percent } from "../format.js";
import { afterEachJob } from "../status.js";

const HUES = 8;
const STEERS = {
  "-2": "Much weakened",
  "-1": "Weakened",
  1: "Strengthened",
  2: "Much strengthened",
};

const stillWorking = () =>
  empty("Learning from your reading", "Your interests appear here as soon as PrIA has finished.");
const noneYet = () =>
  empty("No interests yet", "They appear as you read. Until then, pick some subjects below.");

export async function render(root, { transport: { api }, signal }) {
  const body = fill(h("div"), h("p", { class: "detail footnote" }, "Drawing the map…"));
  const load = async () => draw(await api.get("interests"));
  const expectJob = afterEachJob(api, signal, load);

  function draw({ interests, picture: graph, starters, working }) {
    const hueOf = (id) => `hue-${interests.findIndex((interest) => interest.id === id) % HUES}`;
    fill(
      body,
      interests.length === 0 && (working ? stillWorking() : noneYet()),
      interests.length > 0 && picture(graph, hueOf, signal),
      interests.map((interest) => entry(interest, hueOf(interest.id))),
      section(
        "Subjects",
        h("p", {}, "Add any that your reading does not show."),
        starterPicker(api, starters, startersSaved),
      ),
      interests.length > 0 &&
        section(
          "Export",
          buttonRow(
            downloadButton(
              "Download the graph as GraphML",
              api,
              "interests/graphml",
              "pria.graphml",
            ),
          ),
        ),
    );
  }

  function startersSaved() {
    toast("Saved. Today is being ranked again.");
    return expectJob();
  }

  async function change(id, change) {
    draw(await api.post("interests/change", { id, change }));
    expectJob();
  }

  async function steer({ id, name }, way, back, done) {
    await change(id, way);
    toast(`${done} ${name}.`, () => change(id, back));
  }

  async function forget({ id, name }) {
    const loss = await api.post("interests/preview", { id });
    if (!(await confirmedLoss(`Forget ${name}?`, loss, "Forget"))) return;
    await change(id, "forget");
    toast("Forgotten.");
  }

  function entry(interest, hue) {
    const { id, name, share, pages, entities, words, examples } = interest;
    const button = (label, onclick, symbol, disabled) =>
      h(
        "button",
        {
          class: "quiet",
          "aria-label": `${label} ${name}`,
          "data-focus": `${label}-${id}`,
          disabled,
          onclick,
        },
        symbol && icon(symbol),
        label,
      );
    const standing = [percent(share), counted(pages, "page"), STEERS[interest.steer]].filter(
      Boolean,
    );
    return h(
      "article",
      { class: `interest ${hue}` },
      h(
        "header",
        {},
        h("div", {}, h("h2", {}, name), h("p", { class: "detail" }, standing.join(" · "))),
        trend(interest.trend, interest.direction),
      ),
      h("p", { class: "summary" }, [...new Set([...entities, ...words])].join(", ")),
      h(
        "details",
        { class: "also" },
        h("summary", {}, "What you read"),
        h(
          "ul",
          {},
          examples.map((title) => h("li", {}, title)),
        ),
      ),
      h(
        "div",
        { class: "actions" },
        button(
          "Strengthen",
          () => steer(interest, "strengthen", "weaken", "Strengthened"),
          "plus",
          interest.steer >= 2,
        ),
        button(
          "Weaken",
          () => steer(interest, "weaken", "strengthen", "Weakened"),
          "minus",
          interest.steer <= -2,
        ),
        button("Forget", () => forget(interest)),
      ),
    );
  }

  root.append(
    heading("Interests", "What PrIA has learnt from your reading, here on this machine."),
    body,
  );
  await load();
}
