// Whoever knows a room's seed can work out its secrets, so everyone in it is told.
import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { drawnPart } from "../ui/redraw.js";

export const mountSeedNotice = () =>
  drawnPart(h("p", { class: "warning" }), (room) =>
    room.settings.is_seeded ? [t("seeded")] : null,
  );
