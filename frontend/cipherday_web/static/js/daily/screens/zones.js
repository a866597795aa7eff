import { language } from "../../shared/i18n.js";

/** Such as "Paris · heure d’Europe centrale". @param {string} timeZone */
function describe(timeZone) {
  const city = timeZone.replace(/.*\//, "").replaceAll("_", " ");
  try {
    const format = new Intl.DateTimeFormat(language(), { timeZone, timeZoneName: "longGeneric" });
    const name = format.formatToParts().find(({ type }) => type === "timeZoneName")?.value;
    return timeZone === "UTC" ? city : `${city} · ${name}`;
  } catch {
    // The server may know a zone that is newer than this browser.
    return city;
  }
}

/** Every time zone, by city. @param {string} chosen is listed in any case */
export const zoneOptions = (chosen) =>
  [...new Set([chosen, "UTC", ...Intl.supportedValuesOf("timeZone")])]
    .map((id) => new Option(describe(id), id))
    .sort((one, other) => one.text.localeCompare(other.text));
