import { toast } from "../shared/announce.js";
import { byId, setAttributes } from "../shared/dom.js";
import "../shared/guard.js";
import { addCatalogue, errorText } from "../shared/i18n.js";
import { lazy, markStarted } from "../shared/lazy.js";
import { watchConnection } from "../shared/offline.js";
import { updateBoard } from "./board.js";
import { updateKeypad } from "./keypad.js";
import { followHistory, openScreen } from "./navigation.js";
import { keepFresh } from "./refresh.js";
import { onChange, state } from "./state.js";
import { announceChanges, updateClock, updateStatus } from "./status.js";

/** @type {typeof import("./result/panel.js") | undefined} */
let resultPanel;
/** @type {Promise<typeof resultPanel> | undefined} All renders await this one, to keep their order. */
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
markStarted();
onChange(render);
render();
watchConnection();
keepFresh();

for (const button of document.querySelectorAll("[data-screen]")) {
  button.addEventListener("click", () => openScreen(button.getAttribute("data-screen") ?? ""));
}
document.addEventListener("translated", () => render());
addEventListener("popstate", followHistory);
setInterval(tick, 500);
followHistory();
