// A game's clock. It goes by the date, since performance.now() may stand still while a phone sleeps.

const DRIFT_MILLISECONDS = 2000;

/** @type {(reading: number, isRunning?: boolean, isPaused?: boolean) => Clock} */
export const clockAt = (reading, isRunning = false, isPaused = false) => ({ reading, isRunning, isPaused, date: Date.now(), page: performance.timeOrigin, tick: performance.now() });

/** @param {Clock} clock */
export const readingOf = ({ reading, isRunning, date }) => reading + (isRunning ? Math.max(0, Date.now() - date) : 0);

/**
 * Whether the device's date has been set back while a clock ran. The server sees one that is set on.
 * @param {Clock} clock
 */
export function hasJumped({ isRunning, date, page, tick }) {
  const passed = page === performance.timeOrigin ? performance.now() - tick : 0;
  return isRunning && Date.now() - date < passed - DRIFT_MILLISECONDS;
}

/**
 * Such as 0:08 or 1:02:05.
 * @param {number} milliseconds
 */
export function face(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/**
 * A finished game's time, as the server writes it: 8.4 s or 2:05.
 * @param {number} milliseconds
 */
export const duration = (milliseconds) => (milliseconds < 60_000 ? `${(Math.floor(milliseconds / 100) / 10).toFixed(1)} s` : face(milliseconds));
