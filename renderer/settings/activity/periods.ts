import { DAY, HOUR } from '../../../shared/clock.ts';

const last = (span: number) => (): number => Date.now() - span;

/** When each period starts. It is asked at every load, so that "Today" moves on at midnight. */
export const PERIODS = {
  'Last hour': last(HOUR),
  Today: (): number => new Date().setHours(0, 0, 0, 0),
  'Last 24 hours': last(DAY),
  'Last 7 days': last(7 * DAY),
  'Last 30 days': last(30 * DAY),
};
export type Period = keyof typeof PERIODS;
