import { toast } from "../shared/announce.js";
import { byId, setAttributes } from "../shared/dom.js";
import "../shared/guard.js";
import { addCatalogue, errorText } from "../shared/i18n.js";
import { lazy } from "../shared/lazy.js";
import { watchConnection } from "../shared/offline.js";
import { tabStorage } from "../shared/storage.js";
import { updateBoard } from "./board.js";
import { updateKeypad } from "./keypad.js";
import { openScreen } from "./navigation.js";
import { onChange, reopen, state, sync } from "./play.js";
import { isTransferLink, keepFresh } from "./refresh.js";
import { announceChanges, updateClock, updateStatus } from "./status.js";

/** @type {typeof import("./result/panel.js") | undefined} */
let resultPanel;
/** @type {Promise<typeof resultPanel> | undefined} Shared, so that renders resume in order. */
let panelLoading;

async function render(before = state) {
  const { game, busy, problem } = state;
  updateBoard(state, before);
  updateKeypad(game);
  updateStatus(state);
  announceChanges(state, before);
  setAttributes(byId("game"), { "aria-busy": `${busy || !(game || problem)}` });
  try {
    if (game?.result) resultPanel ??= await (panelLoading ??= lazy(import("./result/panel.js")));
    resultPanel?.updateResult(before.game);
  } catch (error) {
    panelLoading = undefined;
    toast(errorText(error));
  }
}

function tick() {
  updateClock(state.game);
  resultPanel?.updateCountdown();
}

await addCatalogue((language) => import(`./text/${language}.js`));
// Calls off the reloads that index.html makes when a file is missing.
document.documentElement.dataset.started = "true";
history.replaceState(null, "");
onChange(render);
render();
watchConnection();
keepFresh();

for (const button of document.querySelectorAll("[data-screen]")) {
  button.addEventListener("click", () => openScreen(button.getAttribute("data-screen") ?? ""));
}
document.addEventListener("translated", () => render());
addEventListener("popstate", () => (isTransferLink() ? openScreen("transfer") : reopen()));
setInterval(tick, 500);

if (isTransferLink()) openScreen("transfer");
else {
  await sync();
  const screen = location.search.includes("group=") ? "groups" : tabStorage.get("screen");
  if (screen) openScreen(screen);
}
