import type { Locator } from 'playwright-core';

const MOST_TABS = 120;

/** Presses Tab, or Shift+Tab for a control further up, until the control has the focus. Fails if it never does. */
export async function tabTo(control: Locator) {
  const element = await control.elementHandle();
  for (let presses = 0; presses < MOST_TABS; presses++) {
    const key = await element.evaluate((target) => {
      const focused = target.ownerDocument.activeElement;
      if (focused === target) return undefined;
      return focused.compareDocumentPosition(target) & target.DOCUMENT_POSITION_FOLLOWING ? 'Tab' : 'Shift+Tab';
    });
    if (!key) return;
    await control.page().keyboard.press(key);
  }
  throw new Error(`The keyboard cannot reach ${control}.`);
}

/** Space works on buttons, switches, tick boxes and summaries alike. */
export async function press(control: Locator) {
  await tabTo(control);
  await control.and(control.page().locator(':not([data-settling=all])')).waitFor({ state: 'attached' });
  await control.page().keyboard.press('Space');
}

/** Replaces the text of a box, and then presses `key`. */
export async function typeInto(box: Locator, text: string, key?: string) {
  const { keyboard } = box.page();
  await tabTo(box);
  await keyboard.press('Control+A');
  await (text ? keyboard.insertText(text) : keyboard.press('Delete'));
  if (key) await keyboard.press(key);
}

/** Chooses in a drop-down list with the arrow keys. */
export async function pick(select: Locator, label: string) {
  await select.getByRole('option', { name: label, exact: true }).waitFor({ state: 'attached' });
  await tabTo(select);
  const steps = await select.evaluate(
    ({ options, selectedIndex }, wanted) => [...options].findIndex(({ text }) => text === wanted) - selectedIndex,
    label,
  );
  for (let step = 0; step < Math.abs(steps); step++) await select.press(steps > 0 ? 'ArrowDown' : 'ArrowUp');
}

/** Tab stops only at a group's chosen radio button; the arrow keys choose another. */
export async function choose(group: Locator, name: string) {
  const wanted = group.getByRole('radio', { name, exact: true });
  await tabTo(group.getByRole('radio', { checked: true }));
  const names = await group.getByRole('radio').evaluateAll((radios) => radios.map(({ ariaLabel }) => ariaLabel));
  const steps = names.indexOf(name) - names.indexOf(await group.locator(':focus').getAttribute('aria-label'));
  for (let step = 0; step < Math.abs(steps); step++) {
    await group.page().keyboard.press(steps > 0 ? 'ArrowDown' : 'ArrowUp');
  }
  await wanted.and(group.locator(':checked')).waitFor();
}
