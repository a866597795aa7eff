// Revealed codes, and what each one cost or earned.
import { t } from "../../shared/i18n.js";
import { TEAMS, rivalOf } from "./room.js";
import { sideKey, teamName } from "./wording.js";

/** @typedef {{text: string, token: TokenKind | null}} Verdict */

/** @param {GameRecord} room @returns {Reveal[]} oldest first */
export const revealsOf = (room) =>
  room.rounds.flatMap((played) =>
    TEAMS.flatMap((team) => {
      const turn = played[team];
      return turn ? [{ ...turn, team, round: played.round }] : [];
    }),
  );

/** The reveal that led to the present step, if one did. @param {ShownRoom} room */
export function currentReveal(room) {
  if (room.unreadReveals) return revealsOf(room).at(-1);
  const hadTiebreak = room.teams.white.keyword_guess !== null;
  return room.phase === "white_code" || hadTiebreak ? undefined : revealsOf(room).at(-1);
}

/** @param {Room} room @param {Reveal} reveal @returns {Verdict[]} */
export function verdictsOf(room, reveal) {
  const team = teamName(room, reveal.team);
  const rival = sideKey(room, rivalOf(reveal.team));
  /** @type {Verdict} */
  const missed =
    room.variant === "trio"
      ? { text: t("verdict.missedInTrio"), token: "interception" }
      : { text: t("verdict.missed", { team }), token: "miscommunication" };
  const own = reveal.miscommunicated ? missed : { text: t("verdict.found", { team }), token: null };
  if (!reveal.rival_guess) return [own];
  return reveal.intercepted
    ? [own, { text: t(`verdict.intercepted.${rival}`), token: "interception" }]
    : [own, { text: t("verdict.safe"), token: null }];
}

/**
 * The tokens that a reveal gave a team.
 * @param {Room} room @param {Reveal} reveal @param {Team} team
 */
export function tokensFrom(room, reveal, team) {
  const kind = reveal.team === team ? "miscommunication" : "interception";
  return verdictsOf(room, reveal).flatMap(({ token }) => (token === kind ? [token] : []));
}
