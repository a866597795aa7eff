// What changed between two views, in sentences.
import { t } from "../../shared/i18n.js";
import { revealsOf, verdictsOf } from "./reveals.js";
import { stepOf } from "./room.js";
import { statusOf } from "./status.js";
import { clueText, codeText, listOf, nameText, teamName } from "./wording.js";

/** The course of play, for those who cannot see it. @param {Room} before @param {Room} room */
export function playNews(before, room) {
  const news = revealsOf(room)
    .slice(revealsOf(before).length)
    .flatMap((reveal) => [
      t("news.code", { team: teamName(room, reveal.team), code: codeText(reveal.code) }),
      ...verdictsOf(room, reveal).map(({ text }) => text),
    ]);
  const shown = room.shown_clues;
  if (shown && stepOf(room) !== stepOf(before)) {
    const clues = listOf(shown.clues.map(clueText));
    news.push(t("news.clues", { team: teamName(room, shown.team), clues }));
  }
  if (room.deadline && !before.deadline) {
    news.push(t("news.timer", { count: room.settings.timer_seconds }));
  }
  if (room.host_claim && !before.host_claim) {
    news.push(t("claim.asked", { name: nameText(room.host_claim.player) }));
  }
  const { headline } = statusOf(room);
  if (headline !== statusOf(before).headline) news.push(headline);
  return news;
}

/** Changes to the room that anyone could miss. @param {Room} before @param {Room} room */
export function roomNews(before, room) {
  const news = [];
  const wasFinished = room.last_game?.game === room.game;
  if (room.phase === "lobby" && before.phase !== "lobby" && !wasFinished) {
    news.push(t("news.abandoned"));
  }
  if (before.you.team && !room.you.team) news.push(t("news.unseated"));
  if (room.host && room.host.id !== before.host?.id) {
    news.push(room.you.is_host ? t("news.youHost") : t("news.host", { name: nameText(room.host) }));
  }
  return news;
}
