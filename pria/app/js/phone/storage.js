/**
 * All that the phone keeps, in IndexedDB. The service worker uses it too.
 *
 * @typedef {object} State
 * @property {Link} [link]  The pairing: {channel, relay, sent, seen, lastEvent}.
 * @property {object} [letter]  The last one from the laptop, with the digest.
 * @property {Event[]} events  {number, at, action}, kept until a letter acknowledges them.
 * @property {{url: string, title: string}[]} shared  Pages that wait for the reader's yes.
 */

const SHELF = "state";
const NAMES = ["link", "letter", "events", "shared"];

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
 * `update(state)` returns the parts to replace, if any. Resolves to the new state, once on disk.
 */
export async function change(update) {
  const transaction = (await open()).transaction(SHELF, "readwrite", { durability: "strict" });
  const shelf = transaction.objectStore(SHELF);
  const requests = NAMES.map((name) => shelf.get(name));
  let state;
  requests.at(-1).onsuccess = () => {
    const [link, letter, events = [], shared = []] = requests.map(({ result }) => result);
    state = { link, letter, events, shared };
    const changes = update(state) ?? {};
    for (const [name, value] of Object.entries(changes)) shelf.put(value, name);
    state = { ...state, ...changes };
  };
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(state);
    transaction.onabort = () =>
      reject(new Error("This phone could not save that. Free some space on it."));
  });
}

export const read = () => change(() => {});

export const ERASED = { link: undefined, letter: undefined, events: [], shared: [] };
