import { api } from "../../shared/api.js";
import { segmented } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { language, t } from "../../shared/i18n.js";
import { distinctNames, userText } from "../../shared/names.js";
import { today } from "../state.js";
import { dateText } from "../status.js";
import { FIRST_DATE, addDays } from "./months.js";
import { hint, remote } from "./parts.js";
import { stepper } from "./stepper.js";
import { playerCell, resultsTable } from "./table.js";

/** @param {Leaderboard} board @param {ReturnType<typeof distinctNames>} nameOf */
function table({ entries, days }, nameOf) {
  const rows = entries.map((entry) =>
    h(
      "tr",
      { class: entry.is_you && "you" },
      h("td", {}, entry.rank),
      playerCell(nameOf(entry), entry.is_you),
      h("td", {}, days > 1 ? `${entry.won}/${entry.played}` : entry.won ? entry.tries : "✕"),
      h("td", {}, entry.jokers),
      h("td", {}, h("b", {}, entry.score)),
    ),
  );
  return resultsTable(["rank", "player", days > 1 ? "wins" : "tries", "jokers", "score"], rows);
}

/** @param {string[]} names */
function waitingFor(names) {
  const list = new Intl.ListFormat(language())
    .formatToParts(names)
    .map(({ type, value }) => (type === "element" ? userText(value) : value));
  const [before, after] = t("group.waiting").split("{names}");
  return h("p", { class: "muted" }, before, list, after);
}

/** @param {string} last @param {number} days */
function describePeriod(last, days) {
  if (days === 1) return dateText(last, { weekday: "long", day: "numeric", month: "long" });
  const format = new Intl.DateTimeFormat(language(), {
    timeZone: "UTC",
    day: "numeric",
    month: "long",
  });
  return format.formatRange(new Date(addDays(last, 1 - days)), new Date(last));
}

/** A group's results for one date, or the week up to it. @param {Group} group */
export function leaderboard(group) {
  const results = remote({ isLive: true });
  const period = { date: today(), days: "1" };

  /** @param {Partial<typeof period>} change */
  const show = (change) =>
    results.load(async () => {
      const query = new URLSearchParams(Object.assign(period, change));
      /** @type {Leaderboard} */
      const board = await api("GET", `/groups/${group.id}/leaderboard?${query}`);
      const nameOf = distinctNames([...board.entries, ...board.waiting_members]);
      return [
        board.entries.length ? table(board, nameOf) : hint("group.noResults"),
        board.waiting.length ? waitingFor(board.waiting_members.map(nameOf)) : null,
      ];
    });

  const lengths = segmented(
    t("group.period"),
    [
      ["1", t("group.day")],
      ["7", t("group.week")],
    ],
    period.days,
    (days) => {
      period.days = days;
      dates.refresh();
    },
  );
  lengths.querySelector("legend")?.classList.add("sr-only");
  const dates = stepper({
    first: FIRST_DATE,
    last: period.date,
    next: addDays,
    describe: (date) => describePeriod(date, Number(period.days)),
    onChange: (date) => show({ date }),
  });
  return h("div", {}, lengths, dates.element, results.element);
}
