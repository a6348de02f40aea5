// @ts-check
/** On a phone that is not paired. */

import { field } from "../components/field.js";
import { buttonRow, heading, notice, section } from "../components/layout.js";
import { jobProgress } from "../components/progress.js";
import { complain, toast } from "../components/toast.js";
import { advice, fill, h } from "../dom.js";
import { answerCode, isWelcomed, part } from "./pairing.js";
import { pause } from "./routes.js";
import { canScan, scan } from "./scanner.js";
import { read } from "./storage.js";

/** @import { PhoneApp } from "./types.js" */

const LOOK_EVERY_MS = 1500;
const UNTRUSTED =
  "This phone will not keep the app for offline use. Install the laptop's certificate first, as `pria pair` describes, and do not use a private tab.";
const ASLEEP =
  "If the laptop is asleep, pairing finishes by itself once it wakes. You can close PrIA meanwhile.";

/** @type {(label: string, onclick: () => unknown, primary?: boolean) => HTMLElement} */
const button = (label, onclick, primary) =>
  h("button", { class: primary && "primary", onclick }, label);

/**
 * @param {HTMLElement} root
 * @param {PhoneApp} app
 */
export async function render(root, { transport: { phone }, signal }) {
  const body = h("div");
  const name = h("input", { id: "phone-name", value: usualName(), maxlength: 60 });
  const scanning = await canScan();

  /** @param {string | null} code */
  async function pairWith(code) {
    if (!code) return;
    fill(body, jobProgress({ step: "Pairing", done: 0, total: 0 }));
    try {
      if (!(await phone.installed())) throw new Error(UNTRUSTED);
      await answerCode(code, name.value);
      void navigator.storage?.persist?.();
    } catch (error) {
      offer();
      throw error;
    }
    await awaitWelcome();
  }

  async function awaitWelcome() {
    let cancelled = false;
    async function cancel() {
      cancelled = true;
      await part();
      offer();
    }
    const waiting = jobProgress({ step: "Waiting for the laptop", done: 0, total: 0 });
    fill(body, waiting, h("p", {}, ASLEEP), buttonRow(button("Cancel", cancel)));
    try {
      while (!(await isWelcomed())) {
        await pause(LOOK_EVERY_MS);
        if (cancelled || signal.aborted) return;
      }
    } catch (error) {
      offer();
      return complain(/** @type {Error} */ (error).message);
    }
    await phone.connection.sync();
    toast("Paired.");
  }

  function offer() {
    const offered = phone.offeredCode();
    // On iOS the Home Screen app shares nothing with Safari, so the code must be kept for the app.
    const inSafari = "standalone" in navigator && navigator.standalone === false;
    const label = inSafari ? "Pair in Safari instead" : "Pair with the laptop";
    fill(
      body,
      inSafari &&
        notice(
          "Install PrIA first: tap Share, then Add to Home Screen. Open it from there, and paste the code.",
          offered && button("Copy the code", () => copy(offered), true),
        ),
      h("div", { class: "field" }, h("label", { for: name.id }, "Name for this phone"), name),
      // Never without a tap: a link from a stranger could hold a code too.
      offered && buttonRow(button(label, () => pairWith(offered), !inSafari)),
      section(
        offered ? "Or use another code" : "Use the laptop's code",
        h("p", {}, advice("On the laptop, run `pria pair`, or open Phone in the app.")),
        scanning &&
          buttonRow(button("Scan the code", async () => pairWith(await scan()), !offered)),
        field("Pairing code", "Pair", pairWith, { placeholder: "Paste it here" }),
      ),
    );
  }

  const purpose = "Your laptop ranks the news. This phone keeps the result, for reading anywhere.";
  root.append(heading("Pair this phone", purpose), body);
  if ((await read()).pending) void awaitWelcome();
  else offer();
}

/** @param {string} code */
async function copy(code) {
  await navigator.clipboard.writeText(code);
  toast("Copied.");
}

function usualName() {
  const kind = navigator.userAgent.match(/iPhone|iPad|Android/)?.[0] ?? "Phone";
  return kind === "Android" ? "Android phone" : kind;
}
