import type { ReactNode } from 'react';
import type { Withdrawal } from '../../shared/confirm-window.ts';
import type { ConfirmationRequest } from '../../shared/confirmation.ts';
import { Callout } from '../common/Callout.tsx';
import { InertText } from './InertText.tsx';

interface Props {
  request: ConfirmationRequest;
  withdrawal: Withdrawal | undefined;
}

/** What has happened while the request waited. */
export function News({ request: { obstacle, news }, withdrawal }: Props): ReactNode {
  return (
    <div className="news">
      {withdrawal && (
        <Callout tone="accent" aria-live="polite">
          The request that you were reading is no longer waiting. <strong>This is another one.</strong>
        </Callout>
      )}
      {obstacle && (
        <Callout tone="danger" role="alert">
          <InertText text={obstacle} />
        </Callout>
      )}
      {news.map((text) => (
        <Callout key={text} tone="accent" aria-live="polite">
          <InertText text={text} />
        </Callout>
      ))}
    </div>
  );
}
