/** The transport on the laptop: the daemon's API, behind a token that dies with the daemon. */

import { VIEWS } from "./views/index.js";

const TOKEN = "pria-token";

export async function laptopTransport(signals) {
  async function send(method, path, body) {
    const headers = { Authorization: `Bearer ${sessionStorage.getItem(TOKEN)}` };
    if (body instanceof File) {
      headers["Content-Type"] = "application/octet-stream";
      headers["X-File-Name"] = encodeURIComponent(body.name);
    } else if (body) {
      headers["Content-Type"] = "application/json";
      body = JSON.stringify(body);
    }
    const reply = await fetch(`api/v1/${path}`, { method, headers, body }).catch(notAnswering);
    if (reply.status === 401 && sessionStorage.getItem(TOKEN)) {
      sessionStorage.removeItem(TOKEN);
      signals.viewsChanged();
    }
    if (!reply.ok) throw new Error(await adviceIn(reply));
    return reply;
  }

  const json = (method) => async (path, body) => {
    const reply = await send(method, path, body);
    return reply.status === 204 ? null : reply.json();
  };
  const api = {
    get: json("GET"),
    post: json("POST"),
    put: json("PUT"),
    delete: json("DELETE"),
    file: async (path) => (await send("GET", path)).blob(),
  };

  /** Trade the one-time code in the address for a token. Says whether there was a code. */
  async function signIn() {
    const code = new URLSearchParams(location.hash.slice(1)).get("code");
    if (!code) return false;
    history.replaceState(null, "", location.pathname);
    // A used code is no error of its own: the signed-out page says what to do.
    const reply = await api.post("sign-in", { code }).catch(() => null);
    if (reply) sessionStorage.setItem(TOKEN, reply.token);
    return true;
  }

  await signIn();
  addEventListener("hashchange", async () => (await signIn()) && signals.viewsChanged());

  const { today, saved, search, interests, blind, privacy, sources, devices, signedOut } = VIEWS;
  return {
    kind: "laptop",
    api,
    get views() {
      if (!sessionStorage.getItem(TOKEN)) return [signedOut];
      return [today, saved, search, interests, blind, sources, privacy, devices];
    },
    digest: (n) => api.get(`digest?n=${n}`),
    act: (action, n) => api.post(`actions?n=${n}`, action),
    saved: () => api.get("saved"),
    blind: () => api.get("blind"),
    newBlindRound: () => api.post("blind"),
    revealBlindRound: () => api.post("blind/reveal"),
    refresh: () => api.post("refresh"),
  };
}

export function notAnswering() {
  throw new Error("PrIA is not answering. Start it with `pria up`.");
}

async function adviceIn(reply) {
  const { detail } = await reply.json().catch(() => ({}));
  return typeof detail === "string" ? detail : `PrIA could not do that (error ${reply.status}).`;
}
