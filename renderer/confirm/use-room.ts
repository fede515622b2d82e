import { useLayoutEffect } from 'react';
import { engine } from './engine.ts';

/** For typing, or reading an attachment. */
const ROOMY = 620;

/** The height at which nothing would scroll. */
function fullHeight(): number {
  const shortfalls = Array.from(
    document.querySelectorAll('main .scroll-area'),
    (area) =>
      (area.querySelector('section > div')?.scrollHeight ?? 0) + area.clientTop - area.getBoundingClientRect().height,
  );
  return Math.ceil(shortfalls.reduce((sum, shortfall) => sum + shortfall, innerHeight));
}

/** Asks for a window as tall as its content: a short reply gets a small one, with Send close to the text. */
export function useRoom(contentKey: string, roomy: boolean): void {
  useLayoutEffect(() => {
    const ask = (): void => void engine.laidOut({ height: Math.max(fullHeight(), roomy ? ROOMY : 0) });
    ask();
    // Unfolding a quote.
    addEventListener('toggle', ask, true);
    return () => removeEventListener('toggle', ask, true);
  }, [contentKey, roomy]);
}
