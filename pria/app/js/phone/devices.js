/** On the laptop: paired phones, the pairing code, and the relay. */

import { confirmed, openDialog } from "../components/dialog.js";
import { field } from "../components/field.js";
import { buttonRow, heading, notice, row, rows, section } from "../components/layout.js";
import { toast } from "../components/toast.js";
import { advice, fill, h, svg } from "../dom.js";
import { age, counted, day } from "../format.js";

const CHECK_EVERY_MS = 3000;

export async function render(root, { transport: { api }, signal }) {
  const [top, list, pairing, relay] = [h("div"), h("div"), h("div"), h("div")];
  let timer;

  function draw(overview) {
    fill(top, heading("Phone", overview.updates));
    fill(
      list,
      overview.devices.length > 0 && section("Paired", rows(overview.devices.map(deviceRow))),
    );
    fill(relay, relaySection(overview));
    // A code names the relay, so one that is showing may no longer be right.
    clearTimeout(timer);
    fill(pairing, buttonRow(h("button", { class: "primary", onclick: invite }, "Pair a phone")));
  }

  function deviceRow({ id, name, paired_at, heard_at, events }) {
    async function revoke() {
      const text = "It is refused from now on, and erases what it holds when it next connects.";
      if (await confirmed(`Revoke ${name}?`, text, "Revoke"))
        draw(await api.delete(`phone/devices/${id}`));
    }
    function rename() {
      async function submit(typed) {
        const overview = await api.put(`phone/devices/${id}`, { name: typed });
        dialog.close();
        draw(overview);
      }
      const dialog = openDialog(
        `Rename ${name}`,
        field("Name", "Rename", submit, { value: name, maxlength: 60, autofocus: true }),
      );
    }
    const heard = heard_at ? `last heard ${age(heard_at)}` : "open PrIA on it to finish";
    const detail = `Paired ${day(paired_at)} · ${heard} · ${counted(events, "action")}`;
    return row(
      name,
      detail,
      h("button", { "aria-label": `Rename ${name}`, onclick: rename }, "Rename"),
      h("button", { class: "danger", "aria-label": `Revoke ${name}`, onclick: revoke }, "Revoke"),
    );
  }

  async function invite() {
    const code = await api.post("phone/pairing");
    fill(pairing, section("Pair a phone", steps(code)));
    watch(code.id);
  }

  function watch(id) {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const { outcome } = await api.post("phone/pairing/check", { id });
      if (signal.aborted) return;
      if (outcome === "waiting") return watch(id);
      toast(outcome === "expired" ? "The code has expired." : "The phone is paired.");
      draw(await api.get("phone"));
    }, CHECK_EVERY_MS);
  }

  function relaySection({ relay: url, relay_error }) {
    if (url) {
      const drop = async () => draw(await api.delete("phone/relay"));
      const current = row(
        url,
        "It holds only sealed envelopes",
        h("button", { onclick: drop }, "Stop using"),
      );
      return section("Relay", relay_error && notice(relay_error), rows([current]));
    }
    const plain = {
      required: true,
      autocomplete: "off",
      autocapitalize: "none",
      spellcheck: "false",
    };
    const [address, secret] = [
      h("input", { ...plain, placeholder: "https://relay.example.org" }),
      h("input", plain),
    ];
    async function onsubmit(event) {
      event.preventDefault();
      draw(await api.put("phone/relay", { url: address.value, secret: secret.value }));
    }
    return section(
      "Relay",
      h(
        "p",
        {},
        advice(
          "To get the edition while this laptop sleeps, run `pria relay` on a server of your own, behind HTTPS. It cannot read what it carries.",
        ),
      ),
      h(
        "form",
        { class: "relay", onsubmit },
        h("label", {}, "Relay address", address),
        h("label", {}, "Enrolment secret", secret),
        h("button", {}, "Use this relay"),
      ),
    );
  }

  signal.addEventListener("abort", () => clearTimeout(timer));
  root.append(top, list, pairing, relay);
  draw(await api.get("phone"));
}

function steps({ url, certificate, pictures }) {
  const trust =
    certificate &&
    h(
      "li",
      {},
      h("h3", {}, "Trust this laptop, once for each phone"),
      h("p", {}, "Open this address on the phone, and go past the browser's warning."),
      qrCode(pictures.certificate, "QR code of the certificate's address"),
      h("code", { class: "address" }, certificate.url),
      Object.entries(certificate.steps).map(([system, text]) =>
        h("details", {}, h("summary", {}, system), h("p", {}, text)),
      ),
      h(
        "p",
        {},
        "Its SHA-256 fingerprint must be this one. If it is not, remove it from the phone.",
      ),
      h("code", { class: "address" }, certificate.fingerprint),
    );
  const pair = h(
    "li",
    {},
    h("h3", {}, "Scan the pairing code"),
    h(
      "p",
      {},
      "It pairs one phone, within ten minutes. Then add PrIA to the Home Screen. On an iPhone, add it first, and paste the code there.",
    ),
    qrCode(pictures.code, "QR code for pairing"),
    h("code", { class: "address", id: "pairing-code" }, url),
  );
  // One below the other, so that a camera never has both codes in view.
  return h("ol", { class: "pairing" }, trust, pair);
}

function qrCode(lines, label) {
  const QUIET = 4;
  const size = lines.length + 2 * QUIET;
  const squares = lines.flatMap((line, y) =>
    [...line].map((dark, x) => (dark === "1" ? `M${x + QUIET} ${y + QUIET}h1v1h-1z` : "")),
  );
  const shape = {
    class: "qr",
    viewBox: `0 0 ${size} ${size}`,
    width: 4 * size,
    role: "img",
    "aria-label": label,
  };
  return svg("svg", shape, svg("path", { d: squares.join("") }));
}
