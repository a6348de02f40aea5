// @ts-check
/**
 * The only code here that makes a request. Another program can take the daemon's port while it is
 * down, so whatever answers there must first sign a challenge with the key named in home.json.
 *
 * @typedef {{port: number, credential: string}} Connection
 */

const PATIENCE_MS = 120_000;
const CURVE = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };

class Unavailable extends Error {
  /** @param {"down" | "unconnected"} state */
  constructor(state) {
    super(state);
    this.state = state;
  }
}

/** @param {unknown} error  From `call`. */
export function standingAfter(error) {
  if (error instanceof Unavailable) return { state: error.state };
  return { state: "failed", reason: /** @type {Error} */ (error).message };
}

/** @returns {Promise<Connection | undefined>} */
export async function connection() {
  const stored = await chrome.storage.local.get("connection");
  return /** @type {Connection | undefined} */ (stored.connection);
}

/** @param {Connection} offered */
export async function connect(offered) {
  const { id } = await call("connection", {}, offered);
  await chrome.storage.local.set({ connection: offered });
  return /** @type {number} */ (id);
}

/**
 * @param {string} path
 * @param {object} body
 * @param {Connection} [through]
 * @returns {Promise<any>}
 */
export async function call(path, body, through) {
  const { port, credential } = through ?? (await connection()) ?? {};
  if (!port) throw new Unavailable("unconnected");
  if (!(await isOurDaemon(port))) throw new Unavailable("down");
  const reply = await post(port, path, body, { Authorization: `Bearer ${credential}` });
  if (reply.status === 401) {
    if (!through) await chrome.storage.local.remove("connection");
    throw new Unavailable("unconnected");
  }
  const answer = await reply.json();
  if (!reply.ok) throw new Error(answer.detail);
  return answer;
}

/** @param {number} port */
export async function isOurDaemon(port) {
  const challenge = crypto.randomUUID();
  try {
    const home = await (await fetch("home.json")).json();
    const key = await crypto.subtle.importKey("raw", bytes(home.key), CURVE, false, ["verify"]);
    const { signature } = await (await post(port, "hello", { challenge })).json();
    const signed = new TextEncoder().encode(`pria-extension ${port} ${challenge}`);
    return await crypto.subtle.verify(CURVE, key, bytes(signature), signed);
  } catch {
    return false;
  }
}

/**
 * @param {number} port
 * @param {string} path
 * @param {object} body
 * @param {Record<string, string>} [headers]
 */
function post(port, path, body, headers) {
  return fetch(`http://127.0.0.1:${port}/api/v1/extension/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body),
    cache: "no-store",
    credentials: "omit",
    redirect: "error",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
}

/** @param {string} base64 */
function bytes(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}
