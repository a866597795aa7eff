import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { can, codingTeams, rivalOf } from "../logic/room.js";
import { teamName } from "../logic/wording.js";
import { button, digit, teamLabel } from "../ui/elements.js";
import { drawnPart } from "../ui/redraw.js";
import { quoting, userText } from "../ui/user-text.js";

/** @param {RoomControls} controls */
export const mountResult = ({ send }) =>
  drawnPart(h("section", { class: "card stack result" }), (room) => {
    if (!room.result) return null;
    const { winner, reason } = room.result;
    const isTrio = room.variant === "trio";
    const lists = codingTeams(room).map((team) => keywordsOf(room, team));
    const loser = winner === "shared" ? "" : teamName(room, rivalOf(winner));
    const rule = isTrio && reason === "interceptions" ? "trioTokens" : reason;
    return [
      h("h3", { class: "display" }, t(`result.${outcomeFor(room.you.team, winner)}`)),
      h("p", {}, t(`reason.${rule}`, { loser, rounds: room.max_rounds })),
      h("div", { class: "teams" }, lists),
      can(room, "rematch") && button("move.rematch", () => send("rematch"), "primary"),
    ];
  });

/** @param {Team | null} team the viewer's @param {Team | "shared"} winner */
function outcomeFor(team, winner) {
  if (!team || winner === "shared") return "over";
  return team === winner ? "won" : "lost";
}

/**
 * A team's keywords, with what its rival took them for in a tie-break.
 * @param {Room} room
 * @param {Team} team
 */
function keywordsOf(room, team) {
  const { keyword_guess: guesses, keywords_found: count } = room.teams[rivalOf(team)];
  const items = (room.teams[team].keywords ?? []).map((word, index) => {
    const guess =
      guesses && h("small", {}, quoting("result.guessed", { word: guesses[index] || "—" }));
    return h(
      "li",
      {},
      digit(index + 1),
      h("div", {}, h("b", { class: "clue" }, userText(word)), guess),
    );
  });
  const rival = teamName(room, rivalOf(team));
  return h(
    "div",
    { class: "team" },
    h("h4", { class: team }, teamLabel(room, team)),
    h("ol", {}, items),
    count !== null && h("small", {}, t("result.found", { team: rival, count })),
  );
}
