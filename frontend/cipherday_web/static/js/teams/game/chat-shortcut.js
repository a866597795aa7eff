// A line under the status bar that leads to the chat, and shows what was said while the chat was
// out of sight. Its place is always kept, so a message neither covers nor moves a control.
import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { hasChat } from "../logic/room.js";
import { isChatCovered } from "../player/device-state.js";
import { glyph } from "../ui/elements.js";
import { drawnPart } from "../ui/redraw.js";
import { chatLine } from "../ui/user-text.js";

/** @param {HTMLElement} chat @param {RoomControls} controls */
export function mountChatShortcut(chat, { refresh }) {
  const onclick = () => chat.scrollIntoView({ block: "center" });
  const element = h("button", { class: "chat-shortcut", onclick });
  let isChatInSight = false;
  /** @type {number | undefined} */
  let lastReadId;

  const observer = new IntersectionObserver(
    (entries) => {
      isChatInSight = entries.at(-1)?.isIntersecting ?? false;
      refresh();
    },
    { threshold: 0.6 },
  );
  observer.observe(chat);

  return drawnPart(element, (room) => {
    const line = room.chat.at(-1);
    if (isChatInSight || lastReadId === undefined || !line || line.author.id === room.you.id) {
      lastReadId = line?.id ?? 0;
    }
    const unread = line?.id !== lastReadId && line;
    element.classList.toggle("unread", Boolean(unread));
    if (!hasChat(room)) return null;
    if (!unread) return [glyph("chat"), h("span", {}, t("chat"))];
    const isShown = !isChatCovered(room);
    const label = h("span", { class: isShown && "sr-only" }, t("chat.unread"));
    return [glyph("chat"), h("span", {}, label, isShown && [" ", ...chatLine(unread)])];
  });
}
