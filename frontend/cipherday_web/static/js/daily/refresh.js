// Decides when to ask the server again, so that nobody has to reload the page.
import { hasStatus, isRetryable } from "../shared/api.js";
import { RETRY_MS, onReturn } from "../shared/offline.js";
import { linkedTransfer } from "./address.js";
import { now, onChange, state } from "./state.js";
import { isSyncing, sync } from "./sync.js";

const POLL_MS = 30_000;

let askedAt = Date.now();

function refresh() {
  if (linkedTransfer() !== null) return;
  askedAt = Date.now();
  sync();
}

function interval() {
  const { game, puzzle, openGames, problem } = state;
  // Where cookies are refused, every attempt would sign up another player.
  if (hasStatus(problem, 401)) return Infinity;
  if (hasStatus(problem, 429) && !game) return POLL_MS;
  if (!game || !puzzle || isRetryable(problem)) return RETRY_MS;
  if (now() >= Date.parse(puzzle.next_at)) return RETRY_MS;
  // A game under way may also be moving on another device, or cease to count.
  return (game.started_at && !game.result) || openGames.length ? POLL_MS : Infinity;
}

export function keepFresh() {
  onReturn(refresh);
  document.addEventListener("signedup", () => isSyncing() || refresh());
  // Wait after a failure, so that its message can be read.
  onChange(({ problem }) => state.problem && state.problem !== problem && (askedAt = Date.now()));
  setInterval(() => {
    // A new sync cancels the last, so on a slow line none would ever finish.
    if (!document.hidden && !isSyncing() && Date.now() - askedAt > interval()) refresh();
  }, 1000);
}
