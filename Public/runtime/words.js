/** The wall's, if it has one. Numbers and dates are otherwise as the viewer's browser writes them. */
export const LOCALE = document.documentElement.dataset.locale;

const same = (/** @type {string} */ text) => text;

/** A module of `locales` runs before all others, and replaces these. */
export const language = { phrase: same, fromServer: same, caption: same };

/**
 * A phrase in the wall's language.
 * @param {string} phrase Written out, with {0} for the first value.
 * @param {unknown[]} values
 */
export const t = (phrase, ...values) =>
  language.phrase(phrase).replace(/\{(\d)\}/g, (_, place) => String(values[place]));

/** @param {string | null} [text] In the server's words, which are English. */
export const said = (text) => language.fromServer(text || "");
