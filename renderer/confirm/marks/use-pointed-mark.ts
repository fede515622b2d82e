import { useEffect, useEffectEvent, useState } from 'react';
import { indexOfMark, markAround, neighbourOf } from './mark-elements.ts';

export interface Pointed {
  element: HTMLElement;
  /** Where the pointer came in. Absent when the keyboard led here. */
  pointer?: { x: number; y: number };
}

/** Works every mark from one set of listeners, and gives the one that the pointer or the keyboard is on. */
export function usePointedMark(onOpen: (index: number) => void): Pointed | undefined {
  const [pointed, setPointed] = useState<Pointed>();

  const open = useEffectEvent((element: HTMLElement) => {
    setPointed(undefined);
    onOpen(indexOfMark(element));
  });

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const element = markAround(event.target);
    if (event.key === 'Escape' && pointed) setPointed(undefined);
    else if (element && event.key === 'ArrowDown') neighbourOf(element, 'next')?.focus();
    else if (element && event.key === 'ArrowUp') neighbourOf(element, 'previous')?.focus();
    else if (element && event.key === 'Enter') open(element);
    else return;
    // Escape must not also mean "later", nor Enter press the panel's button, which is about to have the focus.
    event.stopPropagation();
    event.preventDefault();
  });

  useEffect(() => {
    const stop = new AbortController();
    const on = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void): void =>
      addEventListener(type, listener, { capture: true, signal: stop.signal });
    const leave = ({ target }: Event): void =>
      setPointed((current) => (current?.element === markAround(target) ? undefined : current));

    on('pointerover', ({ target, clientX: x, clientY: y, buttons }) => {
      const element = markAround(target);
      if (element && buttons === 0) setPointed({ element, pointer: { x, y } });
    });
    on('focusin', ({ target }) => {
      const element = markAround(target);
      if (element?.matches(':focus-visible')) setPointed({ element });
    });
    on('pointerout', leave);
    on('focusout', leave);
    on('click', ({ target }) => {
      const element = markAround(target);
      // Dragging across a mark to copy it ends in a click too.
      if (element && !getSelection()?.toString()) open(element);
    });
    on('keydown', (event) => onKeyDown(event));
    return () => stop.abort();
  }, []);

  return pointed;
}
