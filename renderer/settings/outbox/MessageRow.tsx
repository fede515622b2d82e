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

export function someOf(addresses: string[]): string {
  const more = addresses.length - RECIPIENTS_SHOWN;
  return addresses.slice(0, RECIPIENTS_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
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
          {someOf(recipients) || 'nobody yet'}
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
