// The request behind each move in a room.
import { api, move } from "../../shared/api.js";

/** @type {Record<MoveName, [method: string, path: string]>} */
const ROUTES = {
  enter: ["PUT", "/membership"],
  leave: ["DELETE", "/membership"],
  take_seat: ["PUT", "/seat"],
  leave_seat: ["DELETE", "/seat"],
  configure: ["PATCH", ""],
  shuffle: ["POST", "/shuffle"],
  start: ["POST", "/start"],
  draft_clues: ["PUT", "/drafts/clues"],
  send_clues: ["POST", "/clues"],
  draft_guess: ["PUT", "/drafts/guess"],
  edit_guess_draft: ["PATCH", "/drafts/guess"],
  guess: ["POST", "/guesses"],
  draft_keywords: ["PUT", "/drafts/keywords"],
  edit_keyword_draft: ["PATCH", "/drafts/keywords"],
  guess_keywords: ["POST", "/keyword-guesses"],
  chat: ["POST", "/chat"],
  hand_over: ["PUT", "/host"],
  claim_host: ["POST", "/host-claim"],
  keep_host: ["DELETE", "/host-claim"],
  free_seat: ["DELETE", "/players/{player_id}/seat"],
  remove: ["DELETE", "/players/{player_id}"],
  let_back: ["DELETE", "/removed/{player_id}"],
  set_level: ["PATCH", "/computers/{player_id}"],
  add_computer: ["POST", "/computers"],
  abandon: ["POST", "/abandon"],
  rematch: ["POST", "/rematch"],
};

/**
 * @param {string} roomPath
 * @param {MoveName} name
 * @param {Record<string, unknown>} [body]
 * @returns {Promise<Room>}
 */
export function sendMove(roomPath, name, body) {
  const [method, route] = ROUTES[name];
  let path = roomPath + route;
  if (route.includes("{player_id}")) {
    const { player_id: playerId, ...rest } = body ?? {};
    path = path.replace("{player_id}", `${playerId}`);
    body = method === "DELETE" ? undefined : rest;
  }
  // A draft is retried with its latest content, so it must not repeat an older one.
  return name.includes("draft") ? api(method, path, body) : move(path, body, method);
}
