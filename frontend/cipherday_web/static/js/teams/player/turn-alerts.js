// A sound, and a notification in a hidden tab, when the game starts to wait for this player.
import { toggle } from "../../shared/controls.js";
import { openDialog } from "../../shared/dialog.js";
import { h, setText } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { deviceStorage } from "../../shared/storage.js";
import { stepOf } from "../logic/room.js";
import { statusOf } from "../logic/status.js";

const CHIME_HERTZ = [660, 880];
const NOTE_SECONDS = 0.16;

/** @type {AudioContext | undefined} */
let audio;
/** @type {Notification | undefined} */
let notification;

const wantsSound = () => deviceStorage.get("alerts.sound") === true;
const wantsNotification = () =>
  deviceStorage.get("alerts.notification") === true &&
  window.Notification?.permission === "granted";
export const wantsAlerts = () => wantsSound() || wantsNotification();

// A browser lets a page make a sound only once a gesture has started its audio.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => wantsSound() && (audio ??= new AudioContext()).resume());
}
document.addEventListener("visibilitychange", () => document.hidden || notification?.close());

/** @param {Room} room @returns {string | null} differs for each thing that is asked of the viewer */
function turnOf(room) {
  const wait = room.waiting_for.find(({ players }) => players.includes(room.you.id ?? ""));
  return wait && wait.action !== "rematch" ? `${stepOf(room)}.${wait.action}` : null;
}

/** @param {Room} before @param {Room} room */
export function alertIfAwaited(before, room) {
  if (turnOf(room) === turnOf(before)) return;
  notification?.close();
  if (!turnOf(room)) return;
  if (wantsSound()) chime();
  if (wantsNotification() && document.hidden) notify(statusOf(room).headline, room.id);
}

function chime() {
  // It would otherwise sound at the first gesture, long after its cause.
  if (navigator.userActivation?.hasBeenActive === false) return;
  const context = (audio ??= new AudioContext());
  for (const [index, frequency] of CHIME_HERTZ.entries()) {
    const start = context.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(context, { frequency }), new GainNode(context)];
    volume.gain
      .setValueAtTime(0.2, start)
      .exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  }
}

/** @param {string} body @param {string} tag */
async function notify(body, tag) {
  try {
    notification = new Notification(t("title"), { body, tag });
    notification.onclick = () => focus();
  } catch {
    // Android shows notifications only through a service worker.
    const worker = await navigator.serviceWorker?.getRegistration();
    await worker?.showNotification(t("title"), { body, tag });
    [notification] = (await worker?.getNotifications({ tag })) ?? [];
  }
}

export function openTurnAlerts() {
  const problem = h("p", { class: "problem", role: "alert" });
  const sound = toggle(t("alerts.sound"), t("alerts.sound.hint"), wantsSound(), (isOn) => {
    deviceStorage.set("alerts.sound", isOn);
    if (isOn) chime();
  });
  /** @param {boolean} isOn */
  async function setNotification(isOn) {
    const isBlocked = isOn && (await Notification.requestPermission()) !== "granted";
    deviceStorage.set("alerts.notification", isOn && !isBlocked);
    setText(problem, isBlocked ? t("alerts.blocked") : "");
    for (const input of notifying.querySelectorAll("input")) input.checked = wantsNotification();
  }
  const [label, hint] = [t("alerts.notification"), t("alerts.notification.hint")];
  const notifying = toggle(label, hint, wantsNotification(), setNotification);
  openDialog(
    t("alerts"),
    h("p", {}, t("alerts.text")),
    sound,
    "Notification" in window && notifying,
    problem,
  );
}
