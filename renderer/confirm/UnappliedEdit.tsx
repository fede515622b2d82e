import { useState, type ReactNode } from 'react';
import type { MessageEdit } from '../../shared/confirmation.ts';
import { Button } from '../common/Button.tsx';
import { Callout } from '../common/Callout.tsx';

interface Props {
  edit: MessageEdit | undefined;
  onChange(edit: MessageEdit | undefined): void;
}

/** Changes that were typed and not reviewed. Discarding them can be taken back, as one click must not cost typing. */
export function UnappliedEdit({ edit, onChange }: Props): ReactNode {
  const [discarded, setDiscarded] = useState<MessageEdit>();
  if (!edit && !discarded) return null;
  function toggle(): void {
    setDiscarded(edit);
    onChange(edit ? undefined : discarded);
  }
  return (
    <Callout tone={edit ? 'warning' : 'neutral'} aria-live="polite">
      <div className="offer">
        <p>
          {edit ? 'This is still the original. Choose Edit to finish your changes.' : 'Your changes are discarded.'}
        </p>
        <Button onClick={toggle}>{edit ? 'Discard changes' : 'Bring them back'}</Button>
      </div>
    </Callout>
  );
}
