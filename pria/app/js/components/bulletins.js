/** What the daemon's status adds to the top of Today. */

import { h } from "../dom.js";
import { counted } from "../format.js";
import { notice } from "./layout.js";

export function bulletins({ demo, offline, paused, held, job_error }) {
  const toPrivacy = (label) => h("a", { href: "#/privacy" }, label);
  return [
    demo && notice("A demo: the reader and every story are fictional and model-written."),
    job_error && notice(job_error),
    offline && notice("No feed answered last time, so these stories may be old."),
    paused && notice("Learning is paused.", toPrivacy("Resume in Privacy")),
    held > 0 &&
      notice(
        `${counted(held, "page")} left a browser.`,
        toPrivacy("Keep or erase them"),
      ),
  ];
}
