import type { ReactNode } from 'react';
import { RelativeTime } from '../parts/RelativeTime.tsx';

const RECIPIENTS_SHOWN = 4;

interface Props {
  subject: string;
  recipients: string[];
  accountEmail: string;
  /** The connection's name, or "You". */
  author: string;
  time: number;
  badge?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
  /** Below the buttons, so that they stay in place when it opens. */
  unfolded?: ReactNode;
}

export function MessageRow({
  subject,
  recipients,
  accountEmail,
  author,
  time,
  badge,
  actions,
  children,
  unfolded,
}: Props): ReactNode {
  const title = subject || '(No subject)';
  const more = recipients.length - RECIPIENTS_SHOWN;
  return (
    <article className="row message" aria-label={title}>
      <div>
        <div className="spread">
          <h3 className="label" title={title} dir="auto">
            {title}
          </h3>
          {badge}
        </div>
        <p title={recipients.join(', ')}>
          <span className="muted">To </span>
          {recipients.slice(0, RECIPIENTS_SHOWN).join(', ') || 'nobody yet'}
          {more > 0 && ` and ${more} more`}
        </p>
      </div>
      {children}
      <footer>
        <p className="hint">
          <bdi>{author}</bdi> · {accountEmail} · <RelativeTime time={time} />
        </p>
        <div className="buttons">{actions}</div>
      </footer>
      {unfolded}
    </article>
  );
}
