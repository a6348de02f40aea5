import { empty, heading } from "../components/layout.js";
import { storyList } from "../components/story-list.js";
import { fill, h } from "../dom.js";

export async function render(root, { transport, signal }) {
  const status = await transport.api?.get("status");
  const list = storyList({ send, signal, fictional: status?.demo });
  const nothing = h("div");

  async function send(action, card) {
    await transport.act(action, 1, card);
    return load();
  }

  async function load() {
    const cards = await transport.saved();
    fill(
      nothing,
      cards.length === 0 &&
        empty("Nothing saved", "A story that you save stays here after it has left the news."),
    );
    return cards;
  }

  root.append(heading("Saved"), list.element, nothing);
  list.show(await load());
}
