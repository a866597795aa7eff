import { lazy } from "./lazy.js";
import { preferences, setPreferences } from "./preferences.js";

/** @typedef {Record<string, string | {one: string, other: string}>} Catalogue */
/** @typedef {(language: string) => Promise<{default: Catalogue}>} Loader */

export const LANGUAGES = ["en", "fr"];
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** @param {string} choice */
const resolve = (choice) =>
  [choice, ...navigator.languages]
    .map((tag) => tag.split("-")[0])
    .find((tag) => LANGUAGES.includes(tag)) ?? "en";

/** @type {Set<Loader>} */
const loaders = new Set([(language) => import(`./text/${language}.js`)]);
/** @type {Catalogue} */
let messages = {};
let current = resolve(preferences().language);

export const language = () => current;

/** @param {string} next @returns {Promise<void>} */
async function load(next) {
  const modules = await Promise.all([...loaders].map((loader) => loader(next)));
  // A catalogue was added meanwhile, and would be left out.
  if (modules.length < loaders.size) return load(next);
  messages = Object.assign({}, ...modules.map((module) => module.default));
  const hasChanged = next !== current;
  document.documentElement.lang = current = next;
  for (const node of document.querySelectorAll("[data-text]")) {
    node.textContent = t(node.getAttribute("data-text") ?? "");
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", t(node.getAttribute("data-label") ?? ""));
  }
  if (hasChanged) document.dispatchEvent(new Event("translated"));
}

/**
 * Adds a page's own text, and words the elements that have `data-text` or `data-label`.
 * Offline, it settles for whichever language the browser has kept.
 * @param {Loader} loader
 */
export async function addCatalogue(loader) {
  loaders.add(loader);
  try {
    await lazy(load(current));
  } catch (error) {
    const others = LANGUAGES.filter((other) => other !== current);
    await Promise.any(others.map(load)).catch(() => Promise.reject(error));
  }
}

/**
 * Switches language, then fires "translated" on the document.
 * @param {string} choice "auto" or one of LANGUAGES
 */
export async function setLanguage(choice) {
  setPreferences({ language: choice });
  await lazy(load(resolve(choice)));
}

// Follows a choice made in another tab. Offline, that waits for the next load.
addEventListener("storage", () => {
  const next = resolve(preferences().language);
  if (next === current) return;
  load(next).then(
    () => document.dispatchEvent(new Event("translatedelsewhere")),
    () => {},
  );
});

/** Stops a right-to-left name from reordering the sentence around it. @param {string} text */
const isolate = (text) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

/**
 * The text for a key, with each {name} filled in. `count` chooses the plural form.
 * @param {string} key
 * @param {Record<string, string | number>} [params]
 */
export function t(key, params = {}) {
  let message = messages[key] ?? key;
  if (typeof message !== "string") {
    const isOne = new Intl.PluralRules(current).select(Number(params.count)) === "one";
    message = isOne ? message.one : message.other;
  }
  return message.replace(/{(\w+)}/g, (gap, name) =>
    isolate(params[name]?.toLocaleString(current) ?? gap),
  );
}

/** @param {string} date @param {Intl.DateTimeFormatOptions} [parts] */
export const dateText = (date, parts = { day: "numeric", month: "short" }) =>
  new Date(date).toLocaleDateString(language(), { timeZone: "UTC", ...parts });

/**
 * Words a failure by its `error.<code>` entry, or else by the server's own detail.
 * @param {unknown} error
 */
export function errorText(error) {
  const { code, params, detail, retryAfter = 0 } = /** @type {Problem} */ (error);
  if (code === "rate_limited" && retryAfter > 30) {
    return t("error.rate_limited.long", { count: Math.ceil(retryAfter / 60) });
  }
  const key = `error.${code}`;
  return key in messages ? t(key, params) : (detail ?? t("error.unexpected"));
}
