import { DAY, HOUR, MINUTE } from '../../shared/clock.ts';
import { countOf } from '../common/format.ts';

/** In its largest whole unit: "5 min", "2 hours", "3 days". */
export function timeSpan(milliseconds: number): string {
  if (milliseconds < HOUR) return `${Math.max(1, Math.floor(milliseconds / MINUTE))} min`;
  return milliseconds < DAY
    ? countOf(Math.floor(milliseconds / HOUR), 'hour')
    : countOf(Math.floor(milliseconds / DAY), 'day');
}

export function timeAgo(time: number, now: number): string {
  return now - time < MINUTE ? 'just now' : `${timeSpan(now - time)} ago`;
}
