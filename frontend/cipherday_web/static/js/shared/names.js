// How players, and anything else that users wrote, are shown.
import { h } from "./dom.js";
import { t } from "./i18n.js";

/** @typedef {{name: string, has_name?: boolean} & ({player_id: string} | {id: string})} Named */

/** Keeps its own direction, and is left alone by the browser's translator. @param {string} text */
export const userText = (text) => h("bdi", { translate: "no" }, text);

const TAG_LENGTH = 4;

/** @param {Named} person */
const idOf = (person) => ("player_id" in person ? person.player_id : person.id);

/** @param {Named} person */
const tagOf = (person, length = TAG_LENGTH) => idOf(person).slice(0, length).toUpperCase();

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
 * Names the people of one list. Those whose names look alike get as much of their id as it takes.
 * @param {Named[]} people
 */
export function distinctNames(people) {
  /** @type {Map<string, string[]>} */
  const idsByLook = new Map();
  for (const person of people) {
    const look = lookOf(person);
    idsByLook.set(look, [...(idsByLook.get(look) ?? []), idOf(person)]);
  }
  return (/** @type {Named} */ person) => {
    const id = idOf(person);
    const others = idsByLook.get(lookOf(person))?.filter((other) => other !== id) ?? [];
    if (!others.length) return nameOf(person);
    let length = TAG_LENGTH;
    while (length < id.length && others.some((other) => other.startsWith(id.slice(0, length))))
      length++;
    return t("namesake", { name: nameOf(person), tag: tagOf(person, length) });
  };
}
