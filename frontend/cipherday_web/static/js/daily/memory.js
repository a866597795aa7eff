// What outlives a reload: this tab's typing, and this browser's last board.
import { deviceStorage, tabStorage } from "../shared/storage.js";
import { hasDigits, heldBack } from "./drafts.js";
import { progress } from "./logic.js";
import { now, onChange, state } from "./state.js";

/**
 * @typedef {object} TabGame
 * @property {string} id
 * @property {string | null} date
 * @property {string | null} query
 * @property {number} movedAt when this tab last saw a move in it
 */

/** @type {string | null} Outlasts the storage, which is often cleared along with the cookie. */
let playedAs = null;

/** @returns {TabGame | null} */
export const tabGame = () => tabStorage.get("game");

/** @returns {Record<string, import("./drafts.js").Draft[]>} by game id */
export const keptDrafts = () => tabStorage.get("drafts") ?? {};

export const forgetTabGame = () => tabStorage.set("game", null);

/** @returns {{game: Game, puzzle: Puzzle} | null} */
export function lastBoard() {
  const board = deviceStorage.get("board");
  return board?.query === state.query ? board : null;
}

/** The id of the player who last made a move here, unless they left on purpose. */
export const formerPlayer = () => deviceStorage.get("playedAs") ?? playedAs;

onChange((before) => {
  const { query, player, puzzle, game, drafts } = state;
  if (!game) return;
  const hasMoved = game.id === before.game?.id && progress(game) > progress(before.game);
  const movedAt = hasMoved ? now() : (tabGame()?.movedAt ?? 0);
  tabStorage.set("game", { id: game.id, date: game.date, query, movedAt });
  const typed = drafts.some(hasDigits) ? heldBack(drafts) : undefined;
  tabStorage.set("drafts", { ...keptDrafts(), [game.id]: typed });
  if (game === before.game) return;
  deviceStorage.set("board", { query, game, puzzle });
  if (player && game.started_at) deviceStorage.set("playedAs", (playedAs = player.id));
});
