// How players, and anything else that users wrote, are shown.
import { h } from "./dom.js";
import { t } from "./i18n.js";

/** @typedef {{name: string, has_name?: boolean} & ({player_id: string} | {id: string})} Named */

/** Keeps its own direction, and is left alone by the browser's translator. @param {string} text */
export const userText = (text) => h("bdi", { translate: "no" }, text);

/** @param {Named} person */
const tagOf = (person) =>
  ("player_id" in person ? person.player_id : person.id).slice(0, 4).toUpperCase();

/** The chosen name, or else the generated one in the page's language. @param {Named} person */
export const nameOf = (person) =>
  person.has_name === false ? t("unnamed", { tag: tagOf(person) }) : person.name;

/** @param {Named} person */
const lookOf = (person) =>
  nameOf(person)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "");

/**
 * Names the people of one list. Those whose names look alike get a tag from their id.
 * @param {Named[]} people
 */
export function distinctNames(people) {
  const counts = new Map();
  for (const look of people.map(lookOf)) counts.set(look, (counts.get(look) ?? 0) + 1);
  return (/** @type {Named} */ person) =>
    counts.get(lookOf(person)) > 1
      ? t("namesake", { name: nameOf(person), tag: tagOf(person) })
      : nameOf(person);
}
