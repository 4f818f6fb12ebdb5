import { LOCALE, language } from "../runtime/words.js";

/** The server groups digits with commas, which elsewhere mark the decimals. */
const SERVER_NUMBER = /^\d{1,3}(,\d{3})+$/;

/** Those that the server makes up. Any other is the user's own. */
const CAPTIONS = /^(Last|First|Lowest|Mean|Highest|Sum|Count|Spread|Change|Increase|Seen from a container)$/;

/**
 * Has the page speak a language.
 * @param {Record<string, string>} own By the English phrases of the page.
 * @param {Record<string, string>} server By those that the server sends. {name} is any text, and {0} a number.
 */
export function speak(own, server) {
  const phrases = new Map(Object.entries({ ...own, ...server }));
  const patterns = Object.keys(server)
    .filter((phrase) => phrase.includes("{"))
    // The longest says the most.
    .sort((one, other) => other.length - one.length)
    .map((phrase) => ({ phrase, places: phrase.match(/\{\w+\}/g) || [""], pattern: patternOf(phrase) }));

  /** @param {string} text */
  function fromServer(text) {
    // A legend names its figures in lower case.
    const known = phrases.get(text.replace(/^[a-z]+$/, (word) => word[0].toUpperCase() + word.slice(1)));
    if (known) return known;
    for (const { phrase, places, pattern } of patterns) {
      const [found, ...values] = pattern.exec(text) || [];
      if (found)
        return server[phrase].replace(/\{\w+\}/g, (place) => regrouped(values[places.indexOf(place)], place));
    }
    return text;
  }

  language.phrase = (phrase) => phrases.get(phrase) || phrase;
  language.caption = (text) => (CAPTIONS.test(text) ? fromServer(text) : text);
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
