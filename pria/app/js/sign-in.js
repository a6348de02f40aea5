// @ts-check
/**
 * How this tab gets its token, which dies with the daemon. What lasts is a key that cannot be read
 * out, even by a page that another program serves from this port while PrIA is stopped.
 */

const TOKEN = "pria-token";
const STORE = "sign-in";

export const token = () => sessionStorage.getItem(TOKEN);

/** Trade the one-time code in the address for a token and a key. Says whether there was a code. */
export async function redeemCode() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (!code) return false;
  history.replaceState(null, "", location.pathname);
  // A used code is no error of its own: the signed-out page says what to do.
  const { key } = await signIn({ code });
  if (key) {
    const bytes = Uint8Array.from(key.match(/../g) ?? [], (pair) => parseInt(pair, 16));
    const algorithm = { name: "HMAC", hash: "SHA-256" };
    const sealed = await crypto.subtle.importKey("raw", bytes, algorithm, false, ["sign"]);
    await stored((keys) => keys.put(sealed, "key"));
  }
  return true;
}

/** Get a new token with this browser's key. It has none afterwards if that was refused. */
export async function renewToken() {
  /** @type {[CryptoKey | undefined, {challenge?: string | null}]} */
  const [key, { challenge }] = await Promise.all([stored((keys) => keys.get("key")), signIn({})]);
  if (key && challenge) {
    const signed = await crypto.subtle.sign("HMAC", key, new TextEncoder().encode(challenge));
    const pairs = [...new Uint8Array(signed)].map((byte) => byte.toString(16).padStart(2, "0"));
    if ((await signIn({ proof: pairs.join("") })).token) return;
  }
  sessionStorage.removeItem(TOKEN);
}

export async function dropCredentials() {
  sessionStorage.removeItem(TOKEN);
  await stored((keys) => keys.clear());
}

/**
 * @param {{code?: string, proof?: string}} credential
 * @returns {Promise<{token?: string, key?: string | null, challenge?: string | null}>}
 */
async function signIn(credential) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(credential);
  const reply = await fetch("api/v1/sign-in", { method: "POST", headers, body });
  if (reply.status === 401) return { challenge: reply.headers.get("X-Challenge") };
  const granted = await reply.json();
  if (!reply.ok) throw new Error(granted.detail);
  sessionStorage.setItem(TOKEN, granted.token);
  return granted;
}

/**
 * Gives nothing in a browser that refuses to store, where a sign-in then lasts for the tab.
 * @param {(keys: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<any>}
 */
function stored(use) {
  return new Promise((resolve) => {
    const opening = indexedDB.open("pria-sign-in");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => resolve(undefined);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const request = use(transaction.objectStore(STORE));
      transaction.oncomplete = transaction.onabort = () => resolve(request.result);
      opening.result.close();
    };
  });
}
