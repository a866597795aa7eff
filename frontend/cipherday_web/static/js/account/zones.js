import { deviceZone } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { language, t } from "../shared/i18n.js";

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

/**
 * Every time zone by city, after the value "", which stands for following the device.
 * @param {string} current @param {boolean} isChosen
 */
export function zoneSelect(current, isChosen) {
  const zones = [...new Set([current, "UTC", ...Intl.supportedValuesOf("timeZone")])]
    .map((id) => new Option(describe(id), id))
    .sort((one, other) => one.text.localeCompare(other.text));
  const automatic = t("zone.auto", { zone: describe(isChosen ? deviceZone() : current) });
  const select = h("select", {}, new Option(automatic, ""), zones);
  select.value = isChosen ? current : "";
  return select;
}
