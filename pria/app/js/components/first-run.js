/** What Today shows on the laptop before there is a paper to show. */

import { advice, h } from "../dom.js";
import { buttonRow, empty } from "./layout.js";
import { jobProgress } from "./progress.js";

export function firstRun(api, status, refresh) {
  if (status.job) {
    return empty(
      "Setting your paper",
      "PrIA is reading your history and the day’s news, here on this machine. The first time takes a few minutes.",
      jobProgress(status.job),
    );
  }
  const [title, text] = whyEmpty(status);
  return empty(
    title,
    text,
    status.job_error && h("p", { class: "failed" }, advice(status.job_error)),
    buttonRow(
      status.pages === 0 && !status.demo && demoButton(api),
      h("button", { onclick: refresh }, "Look for news"),
      h("a", { class: "button", href: "#/sources" }, "Sources"),
    ),
  );
}

function whyEmpty({ offline, pages }) {
  const history = pages ? "" : " PrIA has found no browser history to learn from either.";
  if (offline)
    return [
      "The news is out of reach",
      `No feed answered. Check the connection or the proxy.${history}`,
    ];
  return ["No news yet", `No feed has brought a story so far.${history}`];
}

function demoButton(api) {
  async function onclick() {
    button.disabled = true;
    button.textContent = "Preparing the demo…";
    try {
      location.assign((await api.post("demo")).url);
    } finally {
      button.disabled = false;
      button.textContent = "Try the demo";
    }
  }
  const button = h("button", { class: "primary", onclick }, "Try the demo");
  return button;
}
