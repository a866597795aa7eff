// Names and lists, as they appear within sentences.
import { language, t } from "../../shared/i18n.js";
import { isInterceptor } from "./room.js";

// The Unicode blocks of scripts written from right to left.
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * What `<bdi>` does, for a player's text inside a plain string: it cannot reorder its neighbours.
 * @param {string} text
 */
export const isolated = (text) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

/** A player's name within a sentence. A computer's always says what it is. @param {Person} person */
export const nameText = (person) =>
  person.is_computer ? t("computer.name", { name: person.name }) : isolated(person.name);

/** The word that stands for a side in text keys. @param {GameRecord} room @param {Team} team */
export const sideKey = (room, team) => (isInterceptor(room, team) ? "interceptor" : team);

/** @param {GameRecord} room @param {Team} team */
export const teamName = (room, team) => t(`team.${sideKey(room, team)}`);

/** @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat(language()).format(items);

/** @param {number[]} digits */
export const codeText = (digits) => digits.join("-");

/** An enforced timer can leave a clue blank. @param {string} clue */
export const clueText = (clue) => isolated(clue) || t("clue.blank");

/** @param {GameRecord} room @param {Team | "shared"} winner */
export const winnerText = (room, winner) =>
  t(`wins.${winner === "shared" ? winner : sideKey(room, winner)}`);
