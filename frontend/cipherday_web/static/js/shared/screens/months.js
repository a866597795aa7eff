// Calendar arithmetic on "2027-03" and "2027-03-01", free of the device's time zone.

export const FIRST_DATE = "2026-01-01";

/** @param {string} date @param {number} days */
export const addDays = (date, days) =>
  new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);

/** @param {string} month @param {1 | -1} step */
export const nextMonth = (month, step) => addDays(`${month}-15`, 30 * step).slice(0, 7);

/** @param {string} month */
export const datesIn = (month) =>
  Array.from({ length: 31 }, (_, day) => addDays(`${month}-01`, day)).filter((date) =>
    date.startsWith(month),
  );

/** 0 for Monday. @param {string} date */
export const weekday = (date) => (new Date(date).getUTCDay() + 6) % 7;
