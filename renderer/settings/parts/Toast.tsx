import { X } from 'lucide-react';
import { useEffect, useSyncExternalStore, type ReactNode } from 'react';
import { Button } from '../../common/Button.tsx';
import { Callout } from '../../common/Callout.tsx';
import { createStore } from '../data/store.ts';

const SUCCESS_MS = 5000;

const toast = createStore<{ tone: 'success' | 'warning' | 'danger'; text: string } | undefined>(undefined);

/** Tells how an action ended. A warning or a failure stays until it is dismissed or the next action starts. */
export const showToast = toast.set;

export function Toast(): ReactNode {
  const shown = useSyncExternalStore(toast.subscribe, toast.get);
  useEffect(() => {
    if (shown?.tone !== 'success') return;
    const timer = setTimeout(() => showToast(undefined), SUCCESS_MS);
    return () => clearTimeout(timer);
  }, [shown]);

  return (
    <div className="toast" aria-live="polite">
      {shown && (
        <Callout tone={shown.tone}>
          <div className="spread">
            <p>{shown.text}</p>
            <Button variant="quiet" icon={X} aria-label="Dismiss" onClick={() => showToast(undefined)} />
          </div>
        </Callout>
      )}
    </div>
  );
}
