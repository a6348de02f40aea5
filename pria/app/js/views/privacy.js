// @ts-check
/** @import { LaptopApp } from "../types.js" */
/** @import { Controls } from "../components/privacy-controls.js" */
import { keptSection } from "../components/kept-tally.js";
import { heading } from "../components/layout.js";
import { ledgerSection } from "../components/ledger.js";
import {
  alwaysKeptSection,
  dataSection,
  excludedSection,
  forgetSection,
  heldNotice,
  pauseSection,
} from "../components/privacy-controls.js";
import { toast } from "../components/toast.js";
import { fill, h } from "../dom.js";

/**
 * @param {HTMLElement} root
 * @param {LaptopApp} app
 */
export async function render(root, { transport: { api } }) {
  const body = h("div");

  /** @type {Controls} */
  const controls = {
    api,
    async changed(message, undo) {
      await draw();
      toast(message, undo && (() => undo().then(draw)));
    },
  };

  async function draw() {
    const report = await api.get("privacy");
    fill(
      body,
      report.held.map(heldNotice.bind(null, controls)),
      ledgerSection(report.ledger, report.proxy),
      keptSection(report.history),
      pauseSection(controls, report.paused),
      excludedSection(controls, report.excluded),
      forgetSection(controls, report.forgotten),
      report.always_kept.length > 0 && alwaysKeptSection(controls, report.always_kept),
      dataSection(controls, report.key),
    );
  }

  const standfirst =
    "What PrIA asks of the network does not depend on what you read. Here is the record.";
  root.append(heading("Privacy", standfirst), body);
  await draw();
}
