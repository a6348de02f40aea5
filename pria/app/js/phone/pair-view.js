/** On a phone that is not paired. */

import { field } from "../components/field.js";
import { buttonRow, heading, notice, section } from "../components/layout.js";
import { toast } from "../components/toast.js";
import { advice, fill, h } from "../dom.js";
import { pair } from "./pairing.js";
import { canScan, scan } from "./scanner.js";

const UNTRUSTED =
  "This phone will not keep the app for offline use. Install the laptop's certificate first, as `pria pair` describes, and do not use a private tab.";

export async function render(root, { transport }) {
  const { phone } = transport;
  const offered = phone.offeredCode();
  const status = h("p", { class: "detail", role: "status" });
  // On iOS the Home Screen app shares nothing with Safari, so the code must be kept for the app.
  const inSafari = navigator.standalone === false;

  async function pairWith(code) {
    if (!code || root.inert) return;
    root.inert = true;
    fill(status, "Pairing…");
    try {
      if (!(await phone.installed())) throw new Error(UNTRUSTED);
      await pair(code, deviceName());
      navigator.storage?.persist?.();
      await transport.refresh();
      toast("Paired.");
    } finally {
      root.inert = false;
      fill(status);
    }
  }

  async function copy() {
    await navigator.clipboard.writeText(offered);
    toast("Copied.");
  }

  const button = (label, onclick, primary) =>
    h("button", { class: primary && "primary", onclick }, label);
  fill(
    root,
    heading(
      "Pair this phone",
      "Your laptop ranks the news. This phone keeps the result, for reading anywhere.",
    ),
    inSafari &&
      notice(
        "Install PrIA first: tap Share, then Add to Home Screen. Open it from there, and paste the code.",
        offered && button("Copy the code", copy, true),
      ),
    // Never without a tap: a link from a stranger could hold a code too.
    offered &&
      buttonRow(
        button(
          inSafari ? "Pair in Safari instead" : "Pair with the laptop",
          () => pairWith(offered),
          !inSafari,
        ),
      ),
    status,
    section(
      offered ? "Or use another code" : "Use the laptop's code",
      h("p", {}, advice("On the laptop, run `pria pair`, or open Phone in the app.")),
      (await canScan()) &&
        buttonRow(button("Scan the code", async () => pairWith(await scan()), !offered)),
      field("Pairing code", "Pair", pairWith, { placeholder: "Paste it here" }),
    ),
  );
}

function deviceName() {
  const kind = navigator.userAgent.match(/iPhone|iPad|Android/)?.[0] ?? "Phone";
  return kind === "Android" ? "Android phone" : kind;
}
