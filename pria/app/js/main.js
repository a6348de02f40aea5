import { complain } from "./components/toast.js";
import { listenForKeys } from "./keys.js";
import { startRouter } from "./router.js";
import { connect } from "./transport.js";

// Event handlers let a failed request throw, and its advice is shown here.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  complain(event.reason.message);
});

// The second half of a double click would take back the first, or hit what has taken its place.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("a, button")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

const events = new EventTarget();
const transport = await connect({
  digestChanged: () => events.dispatchEvent(new Event("digest")),
  viewsChanged: () => events.dispatchEvent(new Event("views")),
});
listenForKeys();
startRouter(transport, events);
