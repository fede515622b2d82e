import { useState } from 'react';
import type { ConfirmationRequest, Typed } from '../../shared/confirmation.ts';
import { engine } from './engine.ts';

/** Starts from what the engine has kept. From then on the page knows best, and reports every change. */
export function useTyped({ outboxId, typed: kept }: ConfirmationRequest): [Typed, (change: Typed) => void] {
  const [typed, setTyped] = useState(kept);
  function type(change: Typed): void {
    const next = { ...typed, ...change };
    setTyped(next);
    void engine.keepTyped({ outboxId, typed: next });
  }
  return [typed, type];
}
