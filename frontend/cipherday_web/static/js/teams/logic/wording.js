// Names and lists, as they appear within sentences.
import { language, t } from "../../shared/i18n.js";
import { nameOf } from "../../shared/names.js";
import { isInterceptor } from "./room.js";

/** The chosen name, or the generated one in the page's language. @param {{id: string, name: string}} person */
export const personName = ({ id, name }) =>
  nameOf({ id, name, has_name: name !== `Player ${id.slice(0, 4).toUpperCase()}` });

/**
 * A player's name within a sentence or a list, isolated in direction by `t`. A computer's always
 * says what it is.
 * @param {Person} person
 */
export const nameText = (person) =>
  t(person.is_computer ? "computer.name" : "person.name", { name: personName(person) });

/** The word that stands for a side in text keys. @param {GameRecord} room @param {Team} team */
export const sideKey = (room, team) => (isInterceptor(room, team) ? "interceptor" : team);

/** @param {GameRecord} room @param {Team} team */
export const teamName = (room, team) => t(`team.${sideKey(room, team)}`);

/** @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat(language()).format(items);

/** @param {number[]} digits */
export const codeText = (digits) => digits.join("-");

/** An enforced timer can leave a clue blank. @param {string} clue */
export const clueText = (clue) => clue || t("clue.blank");

/** @param {GameRecord} room @param {Team | "shared"} winner */
export const winnerText = (room, winner) =>
  t(`wins.${winner === "shared" ? winner : sideKey(room, winner)}`);
