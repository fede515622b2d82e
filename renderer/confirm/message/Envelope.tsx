import type { ReactNode } from 'react';
import { addressKey, type Mailbox } from '../../../shared/address.ts';
import type { ConfirmationRequest } from '../../../shared/confirmation.ts';
import { Badge } from '../../common/Badge.tsx';
import { countOf } from '../../common/format.ts';
import { MarkedText } from '../marks/MarkedText.tsx';
import { MarksContext, NO_MARKS } from '../marks/marks-context.ts';
import { ScrollArea } from '../ScrollArea.tsx';
import { Address } from './Address.tsx';
import { RECIPIENT_FIELDS } from './editable-fields.ts';

function describeHidden(counted: HTMLElement[]): string {
  const hidden = counted.filter((item) => item.dataset.counted !== 'mark');
  if (hidden.length === 0) return 'More';
  const blind = hidden.filter((item) => item.dataset.counted === 'bcc').length;
  return `${countOf(hidden.length, 'more recipient')}${blind > 0 ? ` (${blind} in Bcc)` : ''}`;
}

export function Envelope({ request }: { request: ConfirmationRequest }): ReactNode {
  const { accountEmail, practice, recipients } = request;
  const { from, replyTo } = request.message;
  return (
    <ScrollArea label="Addresses" className="envelope" describe={describeHidden}>
      <dl>
        <MarksContext value={NO_MARKS}>
          <Row label="From">
            <li>
              <Named mailbox={from} /> {practice && <Badge tone="accent">Practice: nothing really leaves</Badge>}
            </li>
          </Row>
          {addressKey(from.address) !== addressKey(accountEmail) && (
            <Row label="Account">
              <li>
                <Address address={accountEmail} />
              </li>
            </Row>
          )}
          {replyTo.length > 0 && (
            <Row label="Reply-To">
              {replyTo.map((mailbox, index) => (
                <li key={index}>
                  <Named mailbox={mailbox} />
                </li>
              ))}
            </Row>
          )}
        </MarksContext>
        {RECIPIENT_FIELDS.map(({ field, label }) => {
          const listed = recipients.filter((recipient) => recipient.field === field);
          return (
            listed.length > 0 && (
              <Row key={field} label={label}>
                {listed.map((recipient, index) => (
                  <li key={index} data-counted={field}>
                    <Named mailbox={recipient} />{' '}
                    {recipient.firstTime && <Badge title="This account has never written here">First time</Badge>}
                  </li>
                ))}
              </Row>
            )
          );
        })}
      </dl>
    </ScrollArea>
  );
}

function Row({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        <ul>{children}</ul>
      </dd>
    </div>
  );
}

/** The address leads, because anyone can choose any name. */
function Named({ mailbox: { address, name } }: { mailbox: Mailbox }): ReactNode {
  return (
    <>
      <Address address={address} />{' '}
      {name && (
        <span className="display-name">
          <MarkedText text={name} />
        </span>
      )}
    </>
  );
}
