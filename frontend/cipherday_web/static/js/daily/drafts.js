// The rows being typed. There are several when the player types faster than the server answers.

/**
 * @typedef {object} Draft
 * @property {string[]} tiles five digits, "" where there is none; a joker's digit covers its tile
 * @property {number} cursor where typing has got to, from 0 to 5
 * @property {string | null} run the digits typed from left to right; null once the player jumped
 * @property {boolean} isEntered
 */

export const LENGTH = 5;
const POSITIONS = [...Array(LENGTH).keys()];
/** @type {Draft} */
const BLANK = { tiles: POSITIONS.map(() => ""), cursor: 0, run: "", isEntered: false };
/** The last draft is never an entered one, so there is always one to type in. */
export const NO_DRAFTS = [BLANK];

/** @param {Joker[]} jokers @param {number} position */
export const lockedDigit = (jokers, position) =>
  jokers.find((joker) => joker.position === position)?.digit;

/** @param {Joker[]} jokers */
const freePositions = (jokers) => POSITIONS.filter((at) => !lockedDigit(jokers, at));

/** The first joker that these digits, read from the left, go against. */
export const contradicted = (/** @type {Joker[]} */ jokers, /** @type {string} */ digits) =>
  jokers.find(({ position, digit }) => (digits[position] ?? digit) !== digit);

/** @param {Draft | undefined} draft */
export const hasDigits = (draft) => Boolean(draft?.tiles.some(Boolean));

/** Five digits, "" where there is none. @param {Draft} draft @param {Joker[]} jokers */
export const digitsOf = ({ tiles }, jokers) =>
  tiles.map((digit, at) => lockedDigit(jokers, at) ?? digit);

/**
 * The tile that takes the next digit. Past the end, that is the first gap, if there is one.
 * @param {Draft} draft @param {Joker[]} jokers
 */
export function cursorOf({ tiles, cursor }, jokers) {
  const free = freePositions(jokers);
  return free.find((at) => at >= cursor) ?? free.find((at) => !tiles[at]);
}

/** The one that takes the next key. @param {Draft[]} drafts */
export const openDraft = (drafts) => drafts.find((draft) => !draft.isEntered) ?? BLANK;

/** @param {Draft} draft @param {number} position @param {string} digit */
const withTile = ({ tiles }, position, digit) =>
  tiles.map((old, at) => (at === position ? digit : old));

/** @param {string} run @returns {Draft} */
const spelledOut = (run) => ({
  ...BLANK,
  tiles: POSITIONS.map((at) => run[at] ?? ""),
  cursor: run.length,
  run,
});

/** @param {Draft} draft @param {string} digit @param {Joker[]} jokers @returns {Draft} */
function typeDigit(draft, digit, jokers) {
  const at = cursorOf(draft, jokers);
  const run = draft.run === null ? null : draft.run + digit;
  if (at === undefined) {
    // One digit too many means that the jokers' digits are being typed too, if they agree.
    const isWholeCode = run && run.length <= LENGTH && !contradicted(jokers, run);
    return isWholeCode ? spelledOut(run) : draft;
  }
  // Filling a gap leads to the next gap, and correcting a digit to the next digit.
  const nextGap = freePositions(jokers).find((other) => other > at && !draft.tiles[other]);
  const cursor = draft.tiles[at] ? at + 1 : (nextGap ?? LENGTH);
  return { ...draft, tiles: withTile(draft, at, digit), cursor, run };
}

/** Clears the tile under the cursor, or else the one before. */
function erase(/** @type {Draft} */ draft, /** @type {Joker[]} */ jokers) {
  const free = freePositions(jokers);
  const under = free.find((at) => at >= draft.cursor);
  const at =
    under !== undefined && draft.tiles[under] ? under : free.findLast((at) => at < draft.cursor);
  if (at === undefined) return draft;
  const tiles = withTile(draft, at, "");
  const left = free.map((at) => tiles[at]).join("");
  return !left && !at ? BLANK : { ...draft, tiles, cursor: at, run: draft.run && left };
}

/** @param {Draft} draft @param {string} input @param {Joker[]} jokers @returns {Draft} */
function edited(draft, input, jokers) {
  if (input === "enter") return { ...draft, isEntered: true };
  if (input === "erase") return erase(draft, jokers);
  if (/^\d{5}$/.test(input)) return spelledOut(input);
  if (/^\d+$/.test(input)) return [...input].reduce((row, d) => typeDigit(row, d, jokers), draft);

  const at = cursorOf(draft, jokers) ?? LENGTH;
  if (input === "gap") {
    return {
      ...draft,
      tiles: withTile(draft, at, ""),
      cursor: Math.min(at + 1, LENGTH),
      run: null,
    };
  }
  const free = freePositions(jokers);
  const target =
    input === "left"
      ? free.findLast((other) => other < at)
      : free.find((other) => (input === "right" ? other > at : input === `tile ${other}`));
  return target === undefined || target === at ? draft : { ...draft, cursor: target, run: null };
}

/**
 * @param {Draft[]} drafts
 * @param {string} input digits, "enter", "erase", "gap", "left", "right", or "tile 0" to "tile 4"
 * @param {Joker[]} jokers
 */
export function edit(drafts, input, jokers) {
  const index = drafts.findIndex((draft) => !draft.isEntered);
  const next = drafts.map((draft, at) => (at === index ? edited(draft, input, jokers) : draft));
  return next.at(-1)?.isEntered ? [...next, BLANK] : next;
}

/** After a failure, nothing more is sent until the player says so. @param {Draft[]} drafts */
export const heldBack = (drafts) => drafts.map((draft) => ({ ...draft, isEntered: false }));

/**
 * The drafts once the game has moved on, less the one that was played.
 * @param {Draft[]} drafts @param {Game | null} before @param {Game} game
 */
export function afterMoves(drafts, before, game) {
  if (!game.moves.includes("guess")) return NO_DRAFTS;
  const first = digitsOf(drafts[0], (before ?? game).jokers).join("");
  const wasPlayed = game.guesses.slice(before?.guesses.length).some((row) => row.guess === first);
  const left = drafts.slice(Number(wasPlayed));
  return left.length ? left : NO_DRAFTS;
}
