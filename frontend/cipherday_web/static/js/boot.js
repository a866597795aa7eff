// Before first paint: turn away old browsers, set the theme, fetch the text, survive a deploy.
// The service puts this inside each page, since a file could be the one missing.
// Old browsers must be able to parse it, so it keeps to ES2015.
{
  const root = document.documentElement;
  /** @type {{theme?: string, contrast?: boolean, language?: string}} */
  let saved = {};
  try {
    saved = JSON.parse(localStorage["cipherday.preferences"]);
  } catch (_) {
    // Nothing saved, or no storage.
  }
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = saved.theme === "dark" || (saved.theme !== "light" && prefersDark);
  root.dataset.theme = isDark ? "dark" : "light";
  if (saved.contrast) root.dataset.contrast = "high";
  const [language] = [saved.language, navigator.languages].join().match(/\b(en|fr)\b/) || ["en"];

  const hasStyles = CSS.supports("(container-type: size) and selector(:has(a))");
  if (!hasStyles || !("timeout" in AbortSignal)) {
    const notice = document.createElement("p");
    notice.className = "card too-old";
    notice.textContent =
      (language === "fr"
        ? "Ce navigateur est trop ancien pour Cipherday. Il faut au moins"
        : "This browser is too old for Cipherday. It needs at least") +
      " iOS 16, Safari 16, Chrome 105, Firefox 121.";
    addEventListener("DOMContentLoaded", () => document.body.prepend(notice));
  }

  for (const folder of ["shared", root.dataset.page]) {
    const link = document.head.appendChild(document.createElement("link"));
    link.rel = "modulepreload";
    link.href = `/assets/dev/js/${folder}/text/${language}.js`;
  }
  // Missing text is left to i18n.js, which can fall back on another language.
  const vital = "script, [rel=stylesheet], [rel=modulepreload]:not([href*='/text/'])";
  /** @param {Event} event */
  const retry = ({ target }) => {
    if (!(target instanceof Element && target.matches(vital)) || root.dataset.started) return;
    removeEventListener("error", retry, true);
    const entry = Object.assign({ failures: 0 }, history.state);
    if (entry.failures < 5) setTimeout(() => location.reload(), 500 << entry.failures);
    entry.failures++;
    history.replaceState(entry, "");
  };
  addEventListener("error", retry, true);
}
