import { MailX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../common/Button.tsx';
import { engine } from './engine.ts';
import { InertText } from './InertText.tsx';
import { useKey } from './use-key.ts';

interface Props {
  subject: string;
  /** Absent when nothing else waits. */
  onNext: (() => void) | undefined;
}

/** Takes the place of a request that left while the user typed, so that the keys that follow reach no other. */
export function Interruption({ subject, onNext }: Props): ReactNode {
  const close = (): void => void engine.later();
  useKey('Escape', close);
  return (
    <main className="interruption">
      <span className="heading-icon">
        <MailX aria-hidden />
      </span>
      <div aria-live="polite">
        <h1>This request is no longer waiting</h1>
        <p className="interruption-subject">
          <InertText text={subject} />
        </p>
        <p className="muted">It was withdrawn or has expired. Outbox has it, with anything that you typed.</p>
      </div>
      <Button onClick={onNext ?? close}>{onNext ? 'Next request' : 'Close'}</Button>
    </main>
  );
}
