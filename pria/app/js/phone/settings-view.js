/** On a paired phone: how it stands with the laptop, the morning notification, and unpairing. */

import { confirmed } from "../components/dialog.js";
import { heading, row, rows } from "../components/layout.js";
import { fill, h } from "../dom.js";
import { counted } from "../format.js";
import { allowMornings, canNotify, morningWish, stopMornings } from "./morning.js";

const ROUTES = {
  laptop: "Connected to the laptop",
  relay: "Connected through the relay",
  refused: "Turned away",
  unreachable: "Offline",
};

export async function render(root, { transport, events, signal }) {
  const { phone } = transport;

  async function update() {
    await transport.refresh();
    if (!signal.aborted) await draw();
  }

  async function setMornings(wanted) {
    await (wanted ? allowMornings(phone.status().pushKey) : stopMornings());
    await update();
  }

  async function unpair() {
    const { waiting } = phone.status();
    const lost =
      waiting > 0 ? ` The laptop has not yet confirmed ${counted(waiting, "action")}.` : "";
    const text = `The digest and the keys are erased from this phone.${lost} Revoke it on the laptop too.`;
    if (await confirmed("Unpair this phone?", text, "Unpair")) await phone.unpair();
  }

  async function draw() {
    const { route, waiting, relay } = phone.status();
    const [possible, notified] = [await canNotify(), await morningWish()];
    const button = (name, label, onclick) => h("button", { "data-focus": name, onclick }, label);
    fill(
      root,
      heading(
        "This phone",
        relay
          ? `Away from the laptop, it uses the relay at ${new URL(relay).host}.`
          : "It has no relay, so it updates only when it can reach the laptop.",
      ),
      rows([
        row(
          ROUTES[route] ?? "Connecting…",
          waiting > 0
            ? `${counted(waiting, "action")} not yet confirmed by the laptop`
            : "The laptop has everything that you did here",
          button("update", "Update", update),
        ),
        row(
          "Morning notification",
          possible
            ? "From 7:00, once the laptop is awake. It passes through your browser maker's push service, and has no content."
            : "Add PrIA to the Home Screen to get one.",
          possible &&
            button("morning", notified ? "Turn off" : "Turn on", () => setMornings(!notified)),
        ),
        row(
          "Pairing",
          "Erases all that PrIA keeps on this phone",
          h("button", { class: "danger", onclick: unpair }, "Unpair"),
        ),
      ]),
    );
  }

  events.addEventListener("digest", draw, { signal });
  await draw();
}
