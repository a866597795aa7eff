// Turns the player's keys into moves, and sends them one at a time.
import { isTransient, move } from "../shared/api.js";
import { LENGTH, digitsOf, edit, heldBack, openDraft } from "./drafts.js";
import { onChange, state, update } from "./state.js";
import { show, sync } from "./sync.js";

const otherTabs = new BroadcastChannel("cipherday");

/** @param {"guesses" | "jokers" | "free-play" | "reveal"} kind @param {unknown} [body] */
export async function play(kind, body) {
  const id = state.game?.id;
  if (!id || state.busy) return;
  update({ busy: true, problem: null });
  try {
    const game = await move(`/games/${id}/${kind}`, body);
    otherTabs.postMessage(id);
    if (id === state.game?.id) show(game, { busy: false });
    else update({ busy: false });
  } catch (problem) {
    update({ busy: false, problem, drafts: heldBack(state.drafts) });
    // A refusal may mean that another device has moved.
    if (!isTransient(problem)) await sync();
  }
}

/** @param {string} input digits, "erase", "enter" or "joker" */
export function press(input) {
  const { game, drafts, busy, problem } = state;
  if (game && !busy && !game.moves.includes("guess")) return;
  if (input === "joker") return void play("jokers");
  const draft = openDraft(drafts);
  if (input === "enter" && digitsOf(draft, game?.jokers ?? []).join("").length < LENGTH) {
    return draft.typed ? update({ problem: { code: "short_row" } }) : undefined;
  }
  // Typing clears a refusal. A server fault stays on show until the server answers.
  update({ drafts: edit(drafts, input), problem: !game || isTransient(problem) ? problem : null });
}

function sendEnteredRow() {
  const { game, drafts } = state;
  if (!game || !drafts[0].isEntered) return;
  play("guesses", { guess: digitsOf(drafts[0], game.jokers).join("") });
}

onChange(() => queueMicrotask(sendEnteredRow));
otherTabs.addEventListener("message", ({ data }) => data === state.game?.id && sync());
