// A click or a key must act on what the user aimed at. Rows slide up, dialogs close and the engine adds rows at any
// time, so the guard watches the whole window, and no list or button needs one of its own.

/** Longer than a slow double click, and than it takes to notice that something has moved. */
const SETTLING_MS = 1000;
/** Controls that only touch do not overlap, and a hand that only trembles does not move. */
const SLACK_PX = 4;
const CONTROLS = 'button, label, summary, input:is([type=checkbox], [type=radio])';

interface Place {
  box: DOMRect;
  /** React may keep a button and change what it does. */
  meaning: string;
}

let places = new Map<HTMLElement, Place>();
let pointer: { x: number; y: number } | undefined;
let aimedAt: HTMLElement | undefined;
/** Where the pointer came into the window, if that was on a control. */
let entered: { control: HTMLElement; x: number; y: number } | undefined;
const timers = new WeakMap<HTMLElement, number>();

function controlOf(target: EventTarget | null): HTMLElement | undefined {
  return (target instanceof Element && target.closest<HTMLElement>(CONTROLS)) || undefined;
}

function placeOf(control: HTMLElement): Place {
  const meaning = control.matches('.button') ? control.textContent.replaceAll(/\d/g, '') : '';
  return { box: control.getBoundingClientRect(), meaning };
}

function underPointer(): HTMLElement | undefined {
  return pointer && controlOf(document.elementFromPoint(pointer.x, pointer.y));
}

/** Takes what is on screen as seen by the user. */
function survey(): void {
  places = new Map(Array.from(document.querySelectorAll<HTMLElement>(CONTROLS), (each) => [each, placeOf(each)]));
  aimedAt = underPointer();
}

/** For a moment the pointer passes through the control. With `all`, keys do not work it either. */
function settle(control: HTMLElement, ignores: 'pointer' | 'all' = 'pointer'): void {
  if (control.dataset.settling !== 'all') control.dataset.settling = ignores;
  if (control === entered?.control) entered = undefined;
  clearTimeout(timers.get(control));
  timers.set(control, window.setTimeout(release, SETTLING_MS, control));
}

function release(control: HTMLElement): void {
  delete control.dataset.settling;
  aimedAt = underPointer();
}

function overlap(one: DOMRect, other: DOMRect): boolean {
  const width = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const height = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return width > SLACK_PX && height > SLACK_PX;
}

function afterChange(): void {
  const [before, wasAimedAt] = [places, aimedAt];
  survey();
  if (aimedAt && aimedAt !== wasAimedAt) settle(aimedAt);

  const screen = document.documentElement.getBoundingClientRect();
  const seen = [...before].filter(([, { box }]) => overlap(box, screen));
  for (const [control, { box, meaning }] of places) {
    const was = before.get(control);
    if (was && was.meaning !== meaning) settle(control, control === document.activeElement ? 'all' : 'pointer');
    if (was?.box.x === box.x && was.box.y === box.y) continue;
    // The pointer may be on its way to the one that was here. A whole new page or a dialog misleads nobody.
    const tookPlaceOf = ([other, old]: [HTMLElement, Place]): boolean =>
      other !== control && overlap(box, old.box) && (was !== undefined || hasMoved(other, old));
    if (seen.some(tookPlaceOf)) settle(control);
  }
}

function hasMoved(control: HTMLElement, { box }: Place): boolean {
  const now = places.get(control)?.box;
  return now !== undefined && (now.x !== box.x || now.y !== box.y);
}

function follow({ clientX: x, clientY: y, target }: PointerEvent): void {
  pointer = { x, y };
  aimedAt = controlOf(target);
  if (entered && Math.hypot(x - entered.x, y - entered.y) > SLACK_PX) {
    release(entered.control);
    entered = undefined;
  }
}

/** A pointer that comes in without moving was on another window, such as the confirmation, which closed under it. */
function onEnter({ clientX: x, clientY: y, pointerType }: PointerEvent): void {
  const control = controlOf(document.elementFromPoint(x, y));
  if (!control || pointerType !== 'mouse') return;
  settle(control);
  entered = { control, x, y };
}

function onClick(event: MouseEvent): void {
  const control = controlOf(event.target);
  if (!control) return;
  // `detail` counts the clicks of a double click, however slow the system lets it be. It is 0 for a key.
  const { settling } = control.dataset;
  // Enter in a form's box clicks its button too, but was not aimed at it.
  const isStrayKey = settling === 'all' && control === document.activeElement;
  const stray = event.detail === 0 ? isStrayKey : event.detail > 1 || settling !== undefined;
  if (!stray) return;
  event.preventDefault();
  event.stopPropagation();
}

function onKeyDown(event: KeyboardEvent): void {
  if (!event.repeat || event.target instanceof HTMLTextAreaElement) return;
  if (event.key === 'Enter' || (event.key === ' ' && controlOf(event.target))) event.preventDefault();
}

export function ignoreStrayInput(): void {
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ['open'] };
  new MutationObserver(afterChange).observe(document.body, changes);
  const capture = { capture: true };
  window.addEventListener('scroll', survey, capture);
  window.addEventListener('resize', survey);
  window.addEventListener('pointermove', follow, capture);
  window.addEventListener('pointerdown', follow, capture);
  window.addEventListener('click', onClick, capture);
  window.addEventListener('keydown', onKeyDown, capture);
  document.documentElement.addEventListener('pointerenter', onEnter);
}
