// The rows being typed. There are several when the player types faster than the server answers.

/** @typedef {{typed: string, isEntered: boolean}} Draft */

export const LENGTH = 5;
const BLANK = { typed: "", isEntered: false };
/** @type {Draft[]} The last draft is never an entered one, so there is always one to type in. */
export const NO_DRAFTS = [BLANK];

/** @param {Joker[]} jokers @param {number} position */
export const lockedDigit = (jokers, position) =>
  jokers.find((joker) => joker.position === position)?.digit;

/**
 * Five digits, "" where there is none. Typing skips the jokers' positions, unless there is too
 * much of it to fit: then the player is typing the whole code, locked digits included.
 * @param {Draft} draft @param {Joker[]} jokers
 */
export function digitsOf({ typed }, jokers) {
  const isWhole = typed.length > LENGTH - jokers.length;
  const rest = [...typed];
  return Array.from({ length: LENGTH }, (_, position) => {
    const locked = lockedDigit(jokers, position);
    return (isWhole ? (typed[position] ?? locked) : (locked ?? rest.shift())) ?? "";
  });
}

/** The one that takes the next key. @param {Draft[]} drafts */
export const openDraft = (drafts) => drafts.find((draft) => !draft.isEntered) ?? BLANK;

/** @param {Draft[]} drafts @param {string} input "enter", "erase", a digit or a pasted run */
export function edit(drafts, input) {
  const index = drafts.findIndex((draft) => !draft.isEntered);
  let { typed } = drafts[index];
  if (input === "erase") typed = typed.slice(0, -1);
  else if (input !== "enter") typed = input.length === LENGTH ? input : typed + input;
  const edited = [...drafts];
  edited[index] = { typed: typed.slice(0, LENGTH), isEntered: input === "enter" };
  return edited.at(-1)?.isEntered ? [...edited, BLANK] : edited;
}

/** After a failure, nothing more is sent until the player says so. @param {Draft[]} drafts */
export const heldBack = (drafts) => drafts.map(({ typed }) => ({ typed, isEntered: false }));

/**
 * The drafts once the game has moved on. A played one goes, and a joker displaces no other digit.
 * @param {Draft[]} drafts @param {Game | null} before @param {Game} game
 */
export function afterMoves(drafts, before, game) {
  if (!game.moves.includes("guess")) return NO_DRAFTS;
  const { jokers } = before ?? game;
  const first = digitsOf(drafts[0], jokers).join("");
  const wasPlayed = game.guesses.slice(before?.guesses.length).some((row) => row.guess === first);
  const left = drafts.slice(Number(wasPlayed)).map((draft) => {
    if (draft.isEntered || jokers.length === game.jokers.length) return draft;
    const free = digitsOf(draft, jokers).filter((_, at) => !lockedDigit(game.jokers, at));
    return { ...draft, typed: free.join("") };
  });
  return left.length ? left : NO_DRAFTS;
}
