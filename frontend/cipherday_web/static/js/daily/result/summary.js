// A finished game, put in numbers and words that give nothing away.

/**
 * The API's text, which chat bots read, and a link to the same code.
 * @param {Game} game @param {string} origin @param {boolean} highContrast
 */
export function shareText({ share, challenge, mode, date }, origin, highContrast) {
  const query = challenge ? `?challenge=${challenge}` : mode === "archive" ? `?date=${date}` : "";
  return `${highContrast ? share?.replaceAll("🟩", "🟦") : share}\n${origin}/${query}`;
}

/**
 * The percentage of other players who needed more tries or lost; null without any.
 * @param {Game} game a win @param {Results} everyone
 */
export function percentBeaten({ mode, guesses }, { played, distribution }) {
  const others = played - (mode === "daily" ? 1 : 0);
  if (others < 1) return null;
  const asGood = distribution.slice(0, guesses.length).reduce((sum, count) => sum + count, 0);
  return Math.min(100, Math.round((100 * (played - asGood)) / others));
}

/** @param {number} part @param {number} whole */
export const percent = (part, whole) => (whole ? Math.round((100 * part) / whole) : 0);

/** @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : `${points}`.replace("-", "−"));
