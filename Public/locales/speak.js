import { LOCALE, language } from "../runtime/words.js";

/** The server groups digits with commas, which elsewhere mark the decimals. */
const SERVER_NUMBER = /^\d{1,3}(,\d{3})+$/;

/**
 * Has the page speak a language.
 * @param {Record<string, string>} own By the English phrases of the page.
 * @param {Record<string, string>} server By those that the server sends. {name} is any text, and {0} a number.
 */
export function speak(own, server) {
  const phrases = new Map(Object.entries({ ...own, ...server }));
  const patterns = Object.keys(server)
    .filter((phrase) => phrase.includes("{"))
    .map((phrase) => ({ phrase, places: phrase.match(/\{\w+\}/g) || [""], pattern: patternOf(phrase) }));

  /** @param {string} text */
  function fromServer(text) {
    const known = phrases.get(text);
    if (known) return known;
    for (const { phrase, places, pattern } of patterns) {
      const [found, ...values] = pattern.exec(text) || [];
      if (found)
        return server[phrase].replace(/\{\w+\}/g, (place) => regrouped(values[places.indexOf(place)], place));
    }
    return text;
  }

  language.phrase = (phrase) => phrases.get(phrase) || phrase;
  language.fromServer = (text) => text.split(" · ").map(fromServer).join(" · ");
}

/** @param {string} phrase */
function patternOf(phrase) {
  const escaped = phrase.replace(/[.?*+()]/g, "\\$&");
  return new RegExp(`^${escaped.replace(/\{\d\}/g, "([\\d,]+)").replace("{name}", "(.+)")}$`);
}

/**
 * @param {string} value
 * @param {string} place
 */
function regrouped(value, place) {
  const isNumber = place !== "{name}" && SERVER_NUMBER.test(value);
  return isNumber ? Number(value.replace(/,/g, "")).toLocaleString(LOCALE) : value;
}
