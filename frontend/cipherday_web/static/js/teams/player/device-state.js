// What only this device knows of a game.
import { deviceStorage, tabStorage } from "../../shared/storage.js";

const ROOMS_KEPT = 10;

/** @returns {{id: string, game: number, values: Record<string, any>}[]} latest first */
const entries = () => deviceStorage.get("rooms") ?? [];

/** Empty again once the room starts a new game. @param {Room} room */
const valuesOf = (room) =>
  entries().find(({ id, game }) => id === room.id && game === room.game)?.values ?? {};

/** @param {Room} room @param {string} name */
export const recall = (room, name) => valuesOf(room)[name];

/** @param {Room} room @param {string} name @param {unknown} value */
export function remember(room, name, value) {
  const entry = { id: room.id, game: room.game, values: { ...valuesOf(room), [name]: value } };
  const others = entries().filter(({ id }) => id !== room.id);
  deviceStorage.set("rooms", [entry, ...others].slice(0, ROOMS_KEPT));
}

/** Whether keywords and codes are covered, for play at one table. Kept across games. */
export const isCovered = () => tabStorage.get("covered") === true;

/** Only during a game, since that is when there is a button to uncover it. @param {Room} room */
export const isChatCovered = (room) => isCovered() && room.you.keywords !== null && !room.result;

export const toggleCover = () => tabStorage.set("covered", !isCovered());

/** The player's ideas about a team's keywords. @param {Room} room @param {Team} team */
export const hunchesAbout = (room, team) =>
  /** @type {string[]} */ (recall(room, `hunches.${team}`) ?? ["", "", "", ""]);
