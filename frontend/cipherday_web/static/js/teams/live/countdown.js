// Time left until a deadline, by the server's clock: the device's may be minutes out.
import { request } from "../../shared/api.js";

const TICK_MS = 250;
// The server's time is in whole seconds. Round it up, so as never to show more time than is left.
const ROUND_UP_MS = 999;

let serverLeadMs = 0;

/** @type {Promise<void> | undefined} Countdowns that start together share one reading. */
let reading;

async function readServerClock() {
  const askedAt = Date.now();
  const puzzle = await request("GET", "/puzzle").catch(() => null);
  if (puzzle) serverLeadMs = Date.parse(puzzle.now) + ROUND_UP_MS - (askedAt + Date.now()) / 2;
}

/**
 * @param {(seconds: number | null) => void} onTick null when there is nothing to count
 * @returns {(deadline: string | null) => void} sets the deadline; repeating it is harmless
 */
export function countdown(onTick) {
  /** @type {string | null} */
  let current = null;
  /** @type {number | undefined} */
  let ticker;

  function tick() {
    if (!current || !ticker) return onTick(null);
    onTick(Math.max(0, Math.ceil((Date.parse(current) - serverLeadMs - Date.now()) / 1000)));
  }

  async function begin() {
    await (reading ??= readServerClock().finally(() => (reading = undefined)));
    if (current) ticker ??= setInterval(tick, TICK_MS);
    tick();
  }

  return (deadline) => {
    if (deadline !== current) {
      current = deadline;
      clearInterval(ticker);
      ticker = undefined;
      if (deadline) begin();
    }
    tick();
  };
}
