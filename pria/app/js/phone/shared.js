/** Find the page in what another app shares, or in what the reader pastes. */

const ADDRESS = /https?:\/\/[^\s<>"]+/i;
const BARE_ADDRESS = /^[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)+(\/\S*)?$/u;
const MAX_URL_LENGTH = 4096;

/** {url, title}, or null. Android puts the address in `text`, often after the headline. */
export function pageIn({ url = "", text = "", title = "" }) {
  const typed = BARE_ADDRESS.test(text.trim()) ? `https://${text.trim()}` : "";
  const address = `${url} ${text} ${title} ${typed}`.match(ADDRESS)?.[0].replace(/[.,;!]+$/, "");
  if (!address || address.length > MAX_URL_LENGTH) return null;
  const words = (title || (typed ? "" : text)).replace(ADDRESS, "").trim();
  return { url: address, title: words.slice(0, 400).toWellFormed() };
}
