import { deviceStorage } from "./storage.js";

/** @typedef {{language: string, theme: string, contrast: boolean, hard?: boolean}} Preferences */

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @returns {Preferences} `language` and `theme` may be "auto". */
export const preferences = () => ({
  language: "auto",
  theme: "auto",
  contrast: matchMedia("(prefers-contrast: more)").matches,
  ...deviceStorage.get("preferences"),
});

/** @param {Partial<Preferences>} changes */
export function setPreferences(changes) {
  deviceStorage.set("preferences", { ...deviceStorage.get("preferences"), ...changes });
  applyTheme();
}

function applyTheme() {
  const { theme, contrast } = preferences();
  const root = document.documentElement;
  root.dataset.theme = theme === "auto" ? (prefersDark.matches ? "dark" : "light") : theme;
  root.dataset.contrast = contrast ? "high" : "normal";
  const sky = getComputedStyle(root).getPropertyValue("--sky");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", sky);
}

prefersDark.addEventListener("change", applyTheme);
addEventListener("storage", applyTheme);
applyTheme();
