import { useRef, type ReactNode } from 'react';
import { ARMING_MS, type ArmingState } from '../../shared/arming.ts';
import { Button } from '../common/Button.tsx';
import { isInTextBox, useKey } from './use-key.ts';

interface Props {
  arming: ArmingState;
  hintId: string;
  onClick(): void;
}

export function SendButton({ arming, hintId, onClick }: Props): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  // A short way to the button for someone with many requests. It never gets the focus unasked, and this never presses it.
  useKey('ArrowRight', ({ target }) => {
    if (!isInTextBox(target)) button.current?.focus();
  });
  return (
    <Button
      ref={button}
      variant="primary"
      className="send"
      disabled={arming.phase !== 'armed'}
      aria-describedby={hintId}
      onClick={onClick}
    >
      {arming.phase === 'counting' && (
        <span key={arming.since} className="send-fill" style={{ animationDuration: `${ARMING_MS}ms` }} />
      )}
      Send
    </Button>
  );
}
