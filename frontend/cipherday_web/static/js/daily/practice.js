import { api } from "../shared/api.js";
import { goTo } from "./navigation.js";

/** Resumes the unfinished practice game if there is one, so that they do not pile up. */
export async function startPractice() {
  /** @type {{games: Game[]}} */
  const { games } = await api("GET", "/games");
  const game =
    games.find(({ mode, result }) => mode === "practice" && !result) ??
    (await api("POST", "/games", { mode: "practice" }));
  await goTo(`?game=${game.id}`);
}
