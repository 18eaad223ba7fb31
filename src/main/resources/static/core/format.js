// Times and counts in words. Every time is in the browser's zone.

const DAY_AND_TIME = { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', hourCycle: 'h23' };
const thisYear = new Intl.DateTimeFormat([], DAY_AND_TIME);
const anyYear = new Intl.DateTimeFormat([], { ...DAY_AND_TIME, year: 'numeric' });

export const timeZone = thisYear.resolvedOptions().timeZone;

export function when(instant) {
  const date = new Date(instant);
  return (date.getFullYear() === new Date().getFullYear() ? thisYear : anyYear).format(date);
}

export function duration(seconds) {
  if (seconds < 120) return `${Math.max(1, Math.round(seconds))} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 120 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const timeLeft = (seconds) => (seconds == null ? '' : `about ${duration(seconds)} left`);

export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** Those of the parts that are there, on one line. */
export const dotted = (...parts) => parts.filter(Boolean).join(' · ');
