// @ts-check
/** The transport on the laptop: the daemon's API. */

import { laptopRecall } from "./laptop-recall.js";
import { dropCredentials, redeemCode, renewToken, token } from "./sign-in.js";
import { VIEWS } from "./views/index.js";

/** @import { Api, Signals, Transport } from "./types.js" */

/**
 * @param {Signals} signals
 * @returns {Promise<Transport>}
 */
export async function laptopTransport(signals) {
  /** @type {Promise<void> | null} */
  let renewal = null;
  let fictional = false;
  /** @type {Map<string, Promise<any>>} */
  const underWay = new Map();

  /**
   * A token dies with its daemon, so a request that is refused is made once more with a new one.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  async function send(method, path, body) {
    let reply = await request(method, path, body);
    if (reply.status === 401 && token()) {
      renewal ??= renewToken().finally(() => (renewal = null));
      await renewal.catch(notAnswering);
      if (token()) reply = await request(method, path, body);
      else signals.viewsChanged();
    }
    if (!reply.ok) throw new Error(await adviceIn(reply));
    return reply;
  }

  /** @type {(method: string) => Api["get"]} */
  const json = (method) => async (path, body) => {
    const reply = await send(method, path, body);
    return reply.status === 204 ? null : reply.json();
  };
  /** @type {Api} */
  const api = {
    get(path) {
      const reply = underWay.get(path) ?? json("GET")(path);
      underWay.delete(path);
      return reply;
    },
    post: json("POST"),
    put: json("PUT"),
    delete: json("DELETE"),
    file: async (path) => (await send("GET", path)).blob(),
  };

  /** Failures are left to the first view, which has room to explain them. */
  async function signIn() {
    await redeemCode().catch(() => {});
    if (!token()) await renewToken().catch(() => {});
    if (!token()) return;
    const status = api.get("status");
    status.then(
      ({ demo }) => (fictional = demo),
      () => {},
    );
    // The front page's data is asked for now, while its scripts are still loading.
    if (["", "#/today"].includes(location.hash)) {
      const digest = api.get("digest?more=0");
      digest.catch(() => {});
      underWay.set("status", status).set("digest?more=0", digest);
    }
  }

  await signIn();
  addEventListener("hashchange", async () => {
    underWay.clear();
    if (!location.hash.startsWith("#code=")) return;
    await signIn();
    signals.viewsChanged();
  });

  const { signedOut, ...views } = VIEWS;
  return {
    kind: "laptop",
    api,
    get views() {
      return token() ? Object.values(views) : [signedOut];
    },
    get fictional() {
      return fictional;
    },
    ...laptopRecall(api),
    digest: (more) => api.get(`digest?more=${more}`),
    act: (action, more) => api.post(`actions?more=${more}`, action),
    saved: () => api.get("saved"),
    earlier: () => api.get("earlier"),
    thread: (id) => api.get(`threads/${encodeURIComponent(id)}`),
    picture: (id) => api.file(`pictures/${encodeURIComponent(id)}`),
    mutes: () => api.get("mutes"),
    follows: () => api.get("follows"),
    blind: () => api.get("blind"),
    newBlindRound: () => api.post("blind"),
    revealBlindRound: () => api.post("blind/reveal"),
    refresh: () => api.post("refresh"),
    async signOut() {
      await api.delete("sign-in");
      await dropCredentials();
      signals.viewsChanged();
    },
  };
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [content]
 */
function request(method, path, content) {
  const headers = new Headers({ Authorization: `Bearer ${token()}` });
  if (content instanceof File) {
    headers.set("Content-Type", "application/octet-stream");
    headers.set("X-File-Name", encodeURIComponent(content.name));
  } else if (content) headers.set("Content-Type", "application/json");
  const body = content instanceof File ? content : JSON.stringify(content);
  // What is sent as the tab closes, such as the last cards seen, must outlive it.
  const keepalive = document.hidden && path.startsWith("actions");
  return fetch(`api/v1/${path}`, { method, headers, body, keepalive }).catch(notAnswering);
}

/** @returns {never} */
export function notAnswering() {
  throw new Error("PrIA is not answering. Start it with `pria up`.");
}

/** @param {Response} reply */
async function adviceIn(reply) {
  const { detail } = await reply.json().catch(() => ({}));
  return typeof detail === "string" ? detail : `PrIA could not do that (error ${reply.status}).`;
}
