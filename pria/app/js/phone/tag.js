// @ts-check
/**
 * Only the copy of the app that is made for phones carries this tag. Its content says where the
 * app came from: "laptop" or "static".
 * @returns {HTMLMetaElement | null}
 */
export const phoneTag = () => document.querySelector('meta[name="pria-phone"]');
