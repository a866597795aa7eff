import { api } from "../../shared/api.js";
import { h } from "../../shared/dom.js";
import { dateText, t } from "../../shared/i18n.js";
import { FIRST_DATE, addDays, datesIn, nextMonth, weekday } from "../../shared/screens/months.js";
import { remote } from "../../shared/screens/parts.js";
import { stepper } from "../../shared/screens/stepper.js";
import { goTo } from "../navigation.js";
import { today } from "../state.js";
import { swatch } from "../status.js";

const A_MONDAY = "2026-01-05";
const LOOKS = { won: "green", wonLate: "hollow", started: "orange", lost: "grey" };

/** @param {CalendarDay} game */
function markOf({ result, mode, is_started }) {
  if (result === "won" && mode === "archive") return "wonLate";
  return result ?? (is_started ? "started" : undefined);
}

/** @param {string} date @param {CalendarDay | undefined} game */
function day(date, game) {
  const outcome = game && markOf(game);
  const label = [
    dateText(date, { day: "numeric", month: "long", year: "numeric" }),
    outcome && t(`day.${game.result ?? outcome}`),
    game?.result && t("day.score", { count: game.score ?? 0 }),
    game?.result && game.mode === "archive" && t("day.notCounted"),
  ];
  const onclick = () => goTo(date === today() ? "" : `?date=${date}`);
  return h(
    "button",
    {
      "aria-label": label.filter(Boolean).join(", "),
      "aria-current": date === today() && "date",
      disabled: date > today(),
      onclick,
    },
    h("span", { class: "tile", "data-look": outcome && LOOKS[outcome] }, Number(date.slice(8))),
  );
}

/** @param {string} month */
async function grid(month) {
  /** @type {{days: CalendarDay[]}} */
  const { days } = await api("GET", `/me/calendar?month=${month}`);
  const games = new Map(days.map((game) => [game.date, game]));
  const initials = Array.from({ length: 7 }, (_, index) =>
    h(
      "small",
      { "aria-hidden": "true" },
      dateText(addDays(A_MONDAY, index), { weekday: "narrow" }),
    ),
  );
  const buttons = datesIn(month).map((date) => day(date, games.get(date)));
  buttons[0].style.gridColumnStart = `${weekday(`${month}-01`) + 1}`;
  return [h("div", { class: "calendar" }, initials, buttons)];
}

/** Past days, each of which opens its game. */
export function calendar() {
  const days = remote();
  days.element.classList.add("month");
  const months = stepper({
    first: FIRST_DATE.slice(0, 7),
    last: today().slice(0, 7),
    next: nextMonth,
    describe: (month) => dateText(`${month}-01`, { month: "long", year: "numeric" }),
    onChange: (month) => days.load(() => grid(month)),
  });
  const legend = Object.entries(LOOKS).map(([outcome, look]) =>
    h("span", {}, swatch(look), t(`day.${outcome}`)),
  );
  return h("div", {}, months, days.element, h("p", { class: "key muted" }, legend));
}
