// The lists of a group's people.
import { api } from "../shared/api.js";
import { language } from "../shared/i18n.js";

/** @typedef {Schemas["GroupMember"]} Member */

/** Pages come in the order of ids, so sorting by name takes them all. @param {string} path */
export async function everyoneAt(path) {
  /** @type {Member[]} */
  const people = [];
  let after = "";
  do {
    /** @type {Schemas["GroupMembers"]} */
    const page = await api("GET", `${path}?limit=200${after && `&after=${after}`}`);
    people.push(...page.members);
    after = page.next_after ?? "";
  } while (after);
  return people;
}

/** The owner, then by name. @param {Member[]} people @param {(person: Member) => string} nameOf */
export function sorted(people, nameOf) {
  const { compare } = new Intl.Collator(language(), { numeric: true });
  return people
    .map((person) => ({ ...person, label: nameOf(person) }))
    .sort((a, b) => +b.is_owner - +a.is_owner || compare(a.label, b.label));
}
