import { bulletins } from "../components/bulletins.js";
import { firstRun } from "../components/first-run.js";
import { buttonRow, empty, notice } from "../components/layout.js";
import { listMutes } from "../components/mutes.js";
import { jobProgress } from "../components/progress.js";
import { starterPicker } from "../components/starters.js";
import { storyList } from "../components/story-list.js";
import { fill, h } from "../dom.js";
import { age, counted } from "../format.js";
import { showShortcuts } from "../keys.js";
import { watchStatus } from "../status.js";

const PAGE = 30;

export async function render(root, { transport, events, signal }) {
  const { api } = transport;
  let wanted = PAGE;
  let awaited = false;
  let [digest, status] = await Promise.all([transport.digest(wanted), api?.get("status")]);
  let picker;

  const list = storyList({ send, signal, fictional: status?.demo });
  const [top, offer, foot, prompt] = [
    h("div"),
    h("div"),
    h("footer", { class: "colophon" }),
    h("div", { class: "prompt" }),
  ];
  root.append(h("h1", { class: "unseen" }, "Today"), top, offer, list.element, foot, prompt);

  /** Draws all but the cards, which it returns. */
  function take(next) {
    digest = next;
    drawStatus();
    offerStarters();
    return digest.cards;
  }

  async function send(action, card) {
    return take(await transport.act(action, wanted, card));
  }

  async function reload() {
    list.show(take(await transport.digest(wanted)));
    fill(prompt);
  }

  /** A new digest never moves the page under someone who is reading it. */
  function digestArrived() {
    if (awaited || scrollY === 0 || digest.cards.length === 0) return reload();
    const onclick = () => reload().then(() => scrollTo(0, 0));
    if (!prompt.firstChild)
      fill(prompt, h("button", { class: "primary", onclick }, "Show the new edition"));
  }

  async function refresh() {
    awaited = true;
    await transport.refresh();
    await (look ?? reload)();
  }

  function drawStatus() {
    const { cards, total, mutes, made_at } = digest;
    if (cards.length > 0)
      fill(top, status && bulletins(status), digest.notice && notice(digest.notice));
    else
      fill(
        top,
        status && bulletins({ paused: status.paused, held: status.held }),
        status
          ? firstRun(api, status, refresh)
          : empty("Nothing to read", digest.notice ?? "No stories have arrived yet."),
      );
    const button = (name, label, onclick) =>
      h("button", { class: name === "more" ? null : "quiet", "data-focus": name, onclick }, label);
    fill(
      foot,
      total > cards.length && cards.length >= wanted && button("more", "More stories", showMore),
      cards.length > 0 &&
        h(
          "p",
          { class: "detail" },
          `${cards.length} of ${counted(total, "story", "stories")}`,
          made_at && `, ranked ${age(made_at)}`,
        ),
      cards.length > 0 && status?.job && jobProgress(status.job),
      buttonRow(
        transport.refresh &&
          (cards.length > 0 || !status) &&
          button("refresh", "Look for news", refresh),
        mutes.length > 0 &&
          button("mutes", `Muted (${mutes.length})`, () => listMutes(mutes, list.unmute)),
        api && cards.length > 0 && button("keys", "Keyboard shortcuts", showShortcuts),
      ),
    );
  }

  async function showMore() {
    const firstNew = digest.cards.length;
    wanted += PAGE;
    list.extend(take(await transport.digest(wanted)));
    list.element.children[firstNew]?.focus({ preventScroll: true });
  }

  /** Built once, so that a redraw does not undo what is half picked. */
  async function offerStarters() {
    if (!api || digest.personalised || digest.cards.length === 0) return fill(offer);
    picker ??= api
      .get("interests")
      .then(({ starters }) =>
        h(
          "section",
          {},
          h("h2", {}, "Pick a few subjects to start from"),
          starterPicker(api, starters, awaitDigest),
        ),
      );
    const section = await picker;
    if (!digest.personalised && !section.isConnected) fill(offer, section);
  }

  function awaitDigest() {
    awaited = true;
    return look();
  }

  async function statusChanged(next) {
    const before = status;
    status = next;
    if (status.made_at !== digest.made_at || (awaited && !status.job)) await digestArrived();
    if (!status.job) awaited = false;
    if (JSON.stringify(before) !== JSON.stringify(status)) drawStatus();
  }

  const look = api && watchStatus(api, signal, statusChanged);
  events.addEventListener("digest", digestArrived, { signal });
  list.show(take(digest));
}
