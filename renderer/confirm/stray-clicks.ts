import { useEffect, useState, type MouseEvent } from 'react';

/** About as long as a hand needs to stop, once the eye has seen a change. */
const SETTLING_MS = 500;

/** The second half of a double click would land on whatever the first half brought up. */
export function ignoreRepeatedClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target instanceof Element && event.target.closest('button'))) return;
  event.stopPropagation();
  event.preventDefault();
}

/** False for a moment after the component appears, when a click was probably meant for what was there before. */
export function useSettled(): boolean {
  const [settled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), SETTLING_MS);
    return () => clearTimeout(timer);
  }, []);
  return settled;
}
