import { useMemo, type ReactNode } from 'react';
import type { ActivityDay } from '../../../shared/calls/activity.ts';
import { Failure } from '../../common/Failure.tsx';
import { countOf } from '../../common/format.ts';
import { api } from '../data/api.ts';
import { useQuery } from '../data/query.ts';

const dayFormat = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });

/** Two charts with a scale each, because a day's few sends would vanish beside its many calls. */
export function ActivityChart({ connectionId }: { connectionId: string | undefined }): ReactNode {
  const { value: days, error } = useQuery(
    useMemo(() => ({ load: () => api.countActivity({ connectionId }), topics: ['activity'] }), [connectionId]),
  );
  if (!days) return <Failure message={error} />;
  return (
    <div className="charts">
      <Bars days={days} series="calls" inWords={(count) => countOf(count, 'call')} />
      <Bars days={days} series="sends" inWords={(count) => `${countOf(count, 'message')} sent`} />
    </div>
  );
}

interface Series {
  days: ActivityDay[];
  series: 'calls' | 'sends';
  inWords: (count: number) => string;
}

function Bars({ days, series, inWords }: Series): ReactNode {
  const bars = days.map((day) => ({ date: dayFormat.format(new Date(`${day.day}T12:00`)), count: day[series] }));
  const total = bars.reduce((sum, { count }) => sum + count, 0);
  const most = Math.max(...bars.map(({ count }) => count));
  return (
    <figure className="card chart" data-series={series}>
      <figcaption className="spread">
        <span>
          <strong>{inWords(total)}</strong> <span className="muted">in {days.length} days</span>
        </span>
        {most > 0 && <span className="hint">Up to {most.toLocaleString()} a day</span>}
      </figcaption>
      <ol>
        {bars.map(({ date, count }) => (
          <li key={date} title={`${date}: ${inWords(count)}`}>
            {count > 0 && <span className="bar" style={{ height: `${(100 * count) / most}%` }} />}
            <span className="visually-hidden">
              {date}: {inWords(count)}
            </span>
          </li>
        ))}
      </ol>
      <div className="spread hint" aria-hidden>
        <span>{bars[0]?.date}</span>
        <span>Today</span>
      </div>
    </figure>
  );
}
