// @ts-check
/** All that the phone keeps, in IndexedDB. The service worker uses it too. */

/** @import { State } from "./types.js" */

const SHELF = "state";

/** @type {State} */
export const ERASED = {
  link: undefined,
  pending: undefined,
  letter: undefined,
  sitting: undefined,
  events: [],
  outcomes: [],
  holds: [],
  shared: [],
};

// Texts and pictures lie apart from the state, so that opening the app does not load them.
const keyOf = (/** @type {string} */ stamp) => `enclosure ${stamp}`;

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

function open() {
  return (opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("pria", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(SHELF);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // Safari closes the connection of a page that has been in the background.
      request.result.onclose = () => (opening = undefined);
      resolve(request.result);
    };
  }));
}

/**
 * Read, change and write in one transaction, so that two tabs cannot take the same number.
 * An enclosure is stored when its stamp enters `holds`, and deleted when it leaves.
 * @param {(state: State) => Partial<State> | undefined} update  Gives the parts to replace.
 * @param {Record<string, unknown>} [enclosed]  By stamp.
 * @returns {Promise<State>}  The new state, once it is on disk.
 */
export async function change(update, enclosed = {}) {
  const transaction = (await open()).transaction(SHELF, "readwrite", { durability: "strict" });
  const shelf = transaction.objectStore(SHELF);
  return new Promise((resolve, reject) => {
    transaction.onabort = () =>
      reject(new Error("This phone could not save that. Free some space on it."));
    withState(shelf, (before) => {
      const changes = update(before) ?? {};
      const after = { ...before, ...changes };
      for (const [name, value] of Object.entries(changes)) shelf.put(value, name);
      for (const stamp of without(before.holds, after.holds)) shelf.delete(keyOf(stamp));
      for (const stamp of without(after.holds, before.holds))
        shelf.put(enclosed[stamp], keyOf(stamp));
      transaction.oncomplete = () => resolve(after);
    });
  });
}

/** @returns {Promise<State>} */
export const read = () => reading(withState);

/**
 * @param {string} stamp
 * @returns {Promise<any>}  Undefined if the phone does not hold it.
 */
export function enclosure(stamp) {
  return reading((shelf, use) => {
    const request = shelf.get(keyOf(stamp));
    request.onsuccess = () => use(request.result);
  });
}

/**
 * @template Value
 * @param {(shelf: IDBObjectStore, use: (value: Value) => void) => void} look
 * @returns {Promise<Value>}
 */
async function reading(look) {
  const transaction = (await open()).transaction(SHELF);
  return new Promise((resolve, reject) => {
    transaction.onabort = () => reject(transaction.error);
    look(transaction.objectStore(SHELF), resolve);
  });
}

/**
 * @param {IDBObjectStore} shelf
 * @param {(state: State) => void} use
 */
function withState(shelf, use) {
  const requests = Object.keys(ERASED).map((name) => ({ name, request: shelf.get(name) }));
  requests[requests.length - 1].request.onsuccess = () => {
    const stored = requests.filter(({ request }) => request.result !== undefined);
    use({ ...ERASED, ...Object.fromEntries(stored.map((s) => [s.name, s.request.result])) });
  };
}

/**
 * @param {string[]} stamps
 * @param {string[]} others
 */
const without = (stamps, others) =>
  stamps === others ? [] : stamps.filter((stamp) => !others.includes(stamp));
