import type { ReactNode } from 'react';
import type { WarningSource } from '../../shared/confirmation.ts';
import { formatDateTime } from '../common/format.ts';
import { InertText } from './InertText.tsx';
import { LongText } from './LongText.tsx';
import './source.css';

function Finding({ caption, text }: { caption: string; text: string }): ReactNode {
  return (
    <figure className="source-finding">
      <figcaption>{caption}</figcaption>
      <LongText text={text} />
    </figure>
  );
}

/** The mail or event behind a warning or a mark. The passage in question comes first, since a sender can bury it. */
export function Source({ source }: { source: WarningSource }): ReactNode {
  const { from, replyTo, subject, date, filename, passage, hiddenText, text } = source;
  const facts = Object.entries({ From: from, 'Reply-To': replyTo, Date: formatDateTime(date), File: filename });
  return (
    <>
      <h3>
        <InertText text={subject || 'No subject'} />
      </h3>
      <dl className="source-facts">
        {facts.map(
          ([label, value]) =>
            value && (
              <div key={label}>
                <dt>{label}</dt>
                <dd>
                  <InertText text={value} />
                </dd>
              </div>
            ),
        )}
      </dl>
      {passage && <Finding caption="The passage in question" text={passage} />}
      {hiddenText && <Finding caption="Hidden from you" text={hiddenText} />}
      <LongText text={text} />
    </>
  );
}
