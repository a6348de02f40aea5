// @ts-check
/** On a paired phone: how it stands with the laptop, its name, notifications and unpairing. */

import { confirmed, openDialog } from "../components/dialog.js";
import { field } from "../components/field.js";
import { heading, row, rows, section } from "../components/layout.js";
import { busy } from "../components/progress.js";
import { fill, h } from "../dom.js";
import { counted } from "../format.js";
import { allowMornings, canNotify, morningWish, stopMornings } from "./morning.js";
import { nameOf } from "./outcomes.js";
import { part } from "./pairing.js";

/** @import { PhoneApp } from "./types.js" */

const REACHES = {
  laptop: "Connected to the laptop",
  relay: "Connected through the relay",
  refused: "Turned away",
  unreachable: "Offline",
};

/** @type {(name: string, label: string, work: () => Promise<unknown>) => HTMLElement} */
function button(name, label, work) {
  const onclick = (/** @type {Event} */ event) =>
    busy(/** @type {Element} */ (event.currentTarget), work());
  return h("button", { "data-focus": name, onclick }, label);
}

/**
 * @param {HTMLElement} root
 * @param {PhoneApp} app
 */
export async function render(root, { transport, events, signal }) {
  const { connection, waiting } = transport.phone;

  /** @param {boolean} wanted */
  async function setMornings(wanted) {
    await (wanted ? allowMornings(connection.state.letter?.push_key) : stopMornings());
    await connection.sync();
  }

  function ownName() {
    const renamed = waiting().findLast(({ action }) => action.type === "rename");
    return renamed?.action.name ?? connection.state.letter?.name ?? "This phone";
  }

  async function rename() {
    /** @param {string} name */
    async function submit(name) {
      await transport.act({ type: "rename", name }, 0);
      dialog.close();
      await draw();
    }
    const attributes = { value: ownName(), maxlength: 60, autofocus: true };
    const dialog = openDialog("Rename this phone", field("Name", "Rename", submit, attributes));
  }

  async function unpair() {
    const { length } = waiting();
    const lost = length > 0 ? ` The laptop has not confirmed ${counted(length, "action")}.` : "";
    const text = `The news and the keys are erased from this phone.${lost}`;
    if (!(await confirmed("Unpair this phone?", text, "Unpair"))) return;
    await part();
    await connection.sync();
  }

  async function draw() {
    const [possible, notified] = [await canNotify(), await morningWish()];
    const { reach, state } = connection;
    const relay = state.link?.relay;
    const refused = state.outcomes.filter(({ refusal }) => refusal);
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
          reach ? REACHES[reach] : "Connecting…",
          waiting().length > 0
            ? `${counted(waiting().length, "action")} not yet confirmed by the laptop`
            : "The laptop has everything that you did here",
          button("update", "Update", connection.sync),
        ),
        row(ownName(), "Its name on the laptop", button("rename", "Rename", rename)),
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
          h("button", { class: "danger", "data-focus": "unpair", onclick: unpair }, "Unpair"),
        ),
      ]),
      refused.length > 0 &&
        section("Not taken by the laptop", rows(refused.map((o) => row(nameOf(o), o.refusal)))),
    );
  }

  events.addEventListener("digest", draw, { signal });
  await draw();
}
