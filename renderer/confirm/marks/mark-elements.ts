/** Each mark once for each place where it stands, in reading order. */
export function markElements(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>('mark[data-counted]')];
}

export function markAround(target: EventTarget | null): HTMLElement | undefined {
  return (target instanceof Element && target.closest('mark')) || undefined;
}

/** Into the request's marks. */
export function indexOfMark(element: HTMLElement): number {
  return Number(element.dataset.mark);
}

export function neighbourOf(element: HTMLElement, direction: 'next' | 'previous'): HTMLElement | undefined {
  const side = direction === 'next' ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  return markElements()
    .filter((other) => element.compareDocumentPosition(other) & side)
    .at(direction === 'next' ? 0 : -1);
}
