// Computers move at once, so one view can bring several reveals and the next task together.
// The page then shows the room as it stood at each reveal, until the player asks for the next.
// A running timer comes first: the reveals then wait until the clues are sent.
import { currentReveal, revealsOf, tokensFrom } from "./reveals.js";
import { KEYWORD_NUMBERS, hasComputers, isAgainstTimer } from "./room.js";

/** @type {MoveName[]} */
const MOVES_OF_A_LATER_STEP = ["send_clues", "guess", "guess_keywords", "rematch"];

/**
 * How many reveals are behind the player. Among people alone, and for someone who has just come
 * in, only the current one is ever still to be read.
 * @param {Room} room
 * @param {number | undefined} readBefore
 */
export function revealsRead(room, readBefore) {
  if (hasComputers(room) && readBefore !== undefined) return readBefore;
  return Math.max(readBefore ?? 0, revealsOf(room).length - (currentReveal(room) ? 1 : 0));
}

/** @param {Room} room @param {number} read @returns {ShownRoom} */
export function atFirstUnread(room, read) {
  const all = revealsOf(room);
  if (!hasComputers(room) || read >= all.length || isAgainstTimer(room)) return room;
  const { round, team } = all[read];
  const reveals = all.slice(0, read + 1);
  const rounds = room.rounds.slice(0, round);
  if (team === "white") rounds[round - 1] = { ...rounds[round - 1], black: null };
  return {
    ...room,
    unreadReveals: all.length - read,
    phase: `${team}_code`,
    round,
    rounds,
    teams: { white: sideAfter(room, "white", reveals), black: sideAfter(room, "black", reveals) },
    shown_clues: null,
    sent: { clues: null, guess: null, keywords: null },
    time_out: null,
    waiting_for: [],
    moves: room.moves.filter(({ move }) => !MOVES_OF_A_LATER_STEP.includes(move)),
    result: null,
  };
}

/** @param {Room} room @param {Team} team @param {Reveal[]} reveals @returns {Side} */
function sideAfter(room, team, reveals) {
  const tokens = reveals.flatMap((reveal) => tokensFrom(room, reveal, team));
  const own = reveals.filter((reveal) => reveal.team === team);
  return {
    ...room.teams[team],
    interceptions: tokens.filter((kind) => kind === "interception").length,
    miscommunications: tokens.filter((kind) => kind === "miscommunication").length,
    notes: KEYWORD_NUMBERS.map((number) =>
      own.flatMap(({ clues, code }) => clues[code.indexOf(number)] || []),
    ),
    keywords: null,
  };
}
