import { isTransient } from "../shared/api.js";
import { byId, h, setAttributes, setText } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { LENGTH, digitsOf, lockedDigit, openDraft } from "./drafts.js";
import { TRIES } from "./logic.js";

const EMPTY_ROW = Array(LENGTH).fill("");
const board = byId("board");
const showLastRow = () => (board.scrollTop = board.scrollHeight);
new ResizeObserver(showLastRow).observe(board);

/** A row in words. @param {Row} row */
export const describeRow = ({ guess, colours }) =>
  colours.map((colour, position) => `${guess[position]} ${t(colour)}`).join(", ");

/** @param {string} code @param {(Colour | "")[]} colours */
export const tiles = (code, colours) =>
  [...code].map((digit, at) => h("span", { class: "tile", "data-look": colours[at] }, digit));

function addRow() {
  const tiles = EMPTY_ROW.map(() => h("span", { class: "tile" }));
  const row = h("div", { class: "row", role: "img" }, tiles);
  board.append(h("li", {}, row));
  return row;
}

/** @param {Element} row @param {ArrayLike<string>} digits @param {string[]} looks */
function paint(row, digits, looks) {
  [...row.children].forEach((tile, position) => {
    setText(tile, digits[position]);
    setAttributes(tile, { "data-look": looks[position] });
  });
}

/** @param {import("./state.js").State} state @param {import("./state.js").State} before */
export function updateBoard({ game, drafts, busy, problem }, before) {
  const { guesses = [], jokers = [], moves = [] } = game ?? {};
  const isOpen = moves.includes("guess");
  const typedRows = Math.max(1, drafts.findLastIndex((draft) => draft.typed) + 1);
  const count = Math.max(TRIES, game?.result ? guesses.length + (isOpen ? typedRows : 0) : 0);
  const isRefused = problem && !isTransient(problem) && drafts[0].typed;
  const isSameGame = game?.id === before.game?.id;
  if (!isSameGame) board.replaceChildren();
  const shownRows = board.children.length;
  while (board.children.length > count) board.lastChild?.remove();

  for (let index = 0; index < count; index++) {
    const row = board.children[index]?.children[0] ?? addRow();
    const played = guesses[index];
    const isCurrent = isOpen && index === guesses.length;
    const draft = drafts[index - guesses.length];
    let label = t("empty");
    if (played) {
      paint(row, played.guess, played.colours);
      label = describeRow(played);
      if (isSameGame && !before.game?.guesses[index]) {
        row.classList.add("fresh");
        row.classList.toggle("solved", played.guess === game?.solution);
      }
    } else if (isCurrent || draft?.typed) {
      const digits = digitsOf(draft, jokers);
      const next = draft === openDraft(drafts) && digits.indexOf("");
      const looks = digits.map((digit, position) => {
        if (lockedDigit(jokers, position) === digit) return "locked";
        return digit ? "typed" : position === next ? "next" : "";
      });
      paint(row, digits, looks);
      label = digits.map((digit, at) => `${digit} ${t(digit ? looks[at] : "empty")}`).join(", ");
    } else paint(row, EMPTY_ROW, []);
    setAttributes(row, {
      "aria-label": t("row", { number: index + 1, label }),
      "aria-current": isCurrent && "step",
      "data-state": isCurrent ? (busy ? "busy" : isRefused ? "refused" : null) : played && "played",
    });
  }

  // Free play outgrows the board, which then scrolls and must take the keyboard's focus.
  setAttributes(board, { tabindex: count > TRIES && 0 });
  if (count !== shownRows || drafts !== before.drafts) showLastRow();
}
