import { useEffect, useEffectEvent } from 'react';

/** Hears a key wherever the focus is, but not while it is held, is part of a chord, or belongs to an input method. */
export function useKey(key: string, onPress: (event: KeyboardEvent) => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const { repeat, isComposing, shiftKey, ctrlKey, altKey, metaKey } = event;
    if (event.key === key && !(repeat || isComposing || shiftKey || ctrlKey || altKey || metaKey)) onPress(event);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

export function isInTextBox(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches('.input');
}
