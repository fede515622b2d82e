import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { KeyboardEvent, MouseEvent, ReactNode } from 'react';
import type { WaitingRequest } from '../../../shared/confirmation.ts';
import { formatDateTime } from '../../common/format.ts';
import { InertText } from '../InertText.tsx';
import { Address } from '../message/Address.tsx';

interface Props {
  request: WaitingRequest;
  shown: boolean;
  ticked: boolean;
  onChoose(): void;
  onToggle(): void;
  onKeyDown(event: KeyboardEvent): void;
}

const MOST_RECIPIENTS = 2;

const isTick = ({ target }: MouseEvent): boolean => target instanceof Element && target.closest('label') !== null;

/** Neither a button nor an alert, so that no subject can pass for Send, and only the request on show is announced. */
export function RequestRow({ request, shown, ticked, onChoose, onToggle, onKeyDown }: Props): ReactNode {
  const { requestedBy = 'You', accountEmail, recipients, subject, askedAt, warning, obstacle } = request;
  const trouble = obstacle ?? warning;
  const unnamed = recipients.length - MOST_RECIPIENTS;
  return (
    <tr
      aria-selected={shown}
      tabIndex={shown ? 0 : -1}
      onKeyDown={onKeyDown}
      onClick={(event) => !isTick(event) && onChoose()}
    >
      <td>
        <label>
          <input type="checkbox" tabIndex={-1} aria-label={`Tick “${subject}”`} checked={ticked} onChange={onToggle} />
        </label>
      </td>
      <td>
        <p className="row-subject" title={`Asked ${formatDateTime(askedAt)}`}>
          <InertText text={subject} />
        </p>
        <p className="row-recipients">
          <span className="muted">To </span>
          {recipients.slice(0, MOST_RECIPIENTS).map((address) => (
            <Address key={address} address={address} />
          ))}
          {unnamed > 0 && <span className="muted">and {unnamed} more</span>}
        </p>
        <p className="row-asker muted">
          <bdi>{requestedBy}</bdi> · <bdi>{accountEmail}</bdi>
        </p>
        {trouble && (
          <div className="row-trouble" data-tone={obstacle ? 'danger' : 'warning'}>
            {obstacle ? <CircleAlert aria-hidden /> : <TriangleAlert aria-hidden />}
            <p>
              <InertText text={trouble} />
            </p>
          </div>
        )}
      </td>
    </tr>
  );
}
