// @ts-check
/** Runs in each page. It passes on the address, the title and the time spent, and reads no text. */

(() => {
  const SETTLED_SECONDS = 1;
  const REPORT_EVERY_SECONDS = 30;
  // With no key, scroll or pointer for this long, and nothing playing, the reader has left.
  const AWAY_MS = 90_000;

  let visit = newVisit(performance.timeOrigin);
  let activeAt = Date.now();
  let timer = 0;

  /** @param {number} startedMs */
  function newVisit(startedMs) {
    const page = { url: address(), title: document.title, at: startedMs / 1000 };
    return { ...page, seconds: 0, settled: 0, typed: false, state: "", answer: {} };
  }

  function address() {
    return location.href.split("#")[0];
  }

  function tick() {
    // Many sites change the page without loading one, and the title a moment after the address.
    if (address() !== visit.url) {
      reportTime();
      visit = newVisit(Date.now());
    }
    if (document.title !== visit.title) {
      visit.title = document.title;
      visit.settled = 0;
      if (visit.state === "not reading") visit.state = "";
    }
    const isPresent = Date.now() - activeAt < AWAY_MS && document.hasFocus();
    if (isPresent || isPlaying()) {
      visit.seconds += 1;
      if (visit.seconds % REPORT_EVERY_SECONDS === 0) reportTime();
    }
    if (++visit.settled > SETTLED_SECONDS && !visit.state) tell("visit");
  }

  function isPlaying() {
    return [...document.querySelectorAll("video")].some((video) => !video.paused && !video.muted);
  }

  function reportTime() {
    if (visit.state === "learnt") tell("time");
  }

  /** @param {"visit" | "time" | "save" | "forget" | "never"} type */
  async function tell(type) {
    const told = visit;
    told.state ||= "asking";
    const { url, title, at, seconds, typed } = told;
    try {
      const answer = await chrome.runtime.sendMessage({ type, url, title, at, seconds, typed });
      // A daemon that was down for a moment has not unlearnt the page.
      if (type !== "time" || answer.site) Object.assign(told, { state: answer.state, answer });
      return answer;
    } catch {
      clearInterval(timer); // The extension was removed or updated.
    }
  }

  function followVisibility() {
    clearInterval(timer);
    activeAt = Date.now();
    if (document.hidden) return reportTime();
    if (visit.state === "down" || visit.state === "unconnected") visit.state = "";
    timer = setInterval(tick, 1000);
  }

  const listening = { capture: true, passive: true };
  for (const type of ["keydown", "pointermove", "pointerdown", "scroll"])
    addEventListener(type, () => (activeAt = Date.now()), listening);
  addEventListener("input", () => (visit.typed = true), listening);
  document.addEventListener("visibilitychange", followVisibility);
  followVisibility();

  // The button's window speaks through the page, so that both know how it stands.
  chrome.runtime.onMessage.addListener((type, _, reply) => {
    if (address() !== visit.url) tick();
    // Only looking must not bring back a page that the user has since deleted.
    if (type === "look" && visit.state === "forgotten") reply(visit.answer);
    else tell(type !== "look" ? type : visit.state === "learnt" ? "time" : "visit").then(reply);
    return true;
  });
})();
