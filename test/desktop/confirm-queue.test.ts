import { describe, expect, test } from 'vitest';
import { button, expectAccessible, listing, row, sceneForFile } from '../support/confirm-window.ts';
import { call } from '../support/desktop/app.ts';
import { dovecotMissing } from '../support/dovecot.ts';

describe.skipIf(dovecotMissing)('several requests in the confirmation window', () => {
  const scene = sceneForFile();
  const { desktop } = scene;
  const statesOf = (...subjects: string[]) => Promise.all(subjects.map(scene.stateOf));
  const armed = (page) => expect.poll(() => button(page, 'Send').isEnabled()).toBe(true);

  test('the list comes and goes beside a message that stays where it is', async () => {
    const { page } = await scene.ask('Reading');
    const window = await scene.app.electron.browserWindow(page);
    async function place() {
      const { x, width } = await page.getByRole('main').boundingBox();
      return { left: x + (await window.evaluate((it) => it.getContentBounds().x)), width };
    }
    const alone = await place();
    expect(await page.getByRole('navigation').count()).toBe(0);

    const cancel = scene.cancellable('Send');
    await listing(page, 2);
    await expect.poll(place).toEqual(alone);
    expect(await row(page, 'Send').innerText()).toMatch(RegExp(`ada@example.org\\s+Claude Code · ${scene.email}`));
    expect(await button(page, 'Send').count()).toBe(1);

    cancel();
    await page.getByRole('navigation').waitFor({ state: 'detached' });
    await expect.poll(place).toEqual(alone);
  });

  test('choosing another request disarms Send, and each keeps its own typing', async () => {
    const { page } = await scene.askAll('One', 'Two', 'Three');
    await scene.click(page, 'Edit');
    await page.getByLabel('Body').fill('Typed into the first');
    await row(page, 'Two').click();
    await scene.showing('Two');
    await page.getByLabel('Note to the agent').fill('About the second');
    await armed(page);

    const phases = await page.evaluateHandle(() => {
      const seen = [];
      (globalThis as any).confirmation.onArming(({ phase }) => seen.push(phase));
      return seen;
    });
    await row(page, 'Two').focus();
    await desktop.xdotool('key', 'Down', 'Right', 'Return');
    await scene.showing('Three');
    await armed(page);
    expect(await phases.jsonValue()).toEqual(expect.arrayContaining(['counting', 'armed']));
    expect(await page.getByLabel('Note to the agent').inputValue()).toBe('');

    await desktop.xdotool('key', 'Up');
    await scene.showing('Two');
    expect(await page.getByLabel('Note to the agent').inputValue()).toBe('About the second');
    await desktop.xdotool('key', 'Home');
    await page.getByText('This is still the original').waitFor();
    await button(page, 'Edit').click();
    expect(await page.getByLabel('Body').inputValue()).toBe('Typed into the first');
    expect(await statesOf('One', 'Two', 'Three')).toEqual(['pending', 'pending', 'pending']);
  });

  test.each(['Send', "Don't send", 'Save as draft'])('a double click on %s answers only one', async (name) => {
    const [first, second] = [`First for ${name}`, `Second for ${name}`];
    const { page } = await scene.askAll(first, second, `Third for ${name}`);
    await scene.focus();
    await button(page, name).click();
    await scene.showing(second);
    // However slow the second half is.
    await armed(page);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await page.getByLabel('Note to the agent').fill('Still here');
    await expect.poll(() => scene.rowOf(second)).toMatchObject({ state: 'pending', typed: { note: 'Still here' } });
  });

  test('a request that takes the place of a withdrawn one says so, and at first takes no answer', async () => {
    const cancel = scene.cancellable('Withdrawn');
    await scene.showing('Withdrawn');
    const { page } = await scene.askAll('Successor');
    await scene.focus();
    await armed(page);
    const onArrival = await page.evaluateHandle(() => {
      const { promise, resolve } = Promise.withResolvers();
      new MutationObserver(() => {
        if (!document.querySelector('.subject').textContent.includes('Successor')) return;
        resolve([...document.querySelectorAll('main footer button:enabled')].map(({ textContent }) => textContent));
      }).observe(document.body, { childList: true, subtree: true });
      return { promise };
    });
    cancel();
    expect(await onArrival.evaluate(({ promise }) => promise)).toEqual(['Edit']);
    await page.getByText('This is another one').waitFor();
    await expectAccessible(page, 'successor');
  });

  test.each([
    ['Next request', ['Behind it']],
    ['Close', []],
  ])('typing that a withdrawal cuts short is kept, and reaches nothing else before %s', async (way, others) => {
    const subject = `Cut short before ${way}`;
    const cancel = scene.cancellable(subject);
    const page = await scene.showing(subject);
    if (others.length > 0) await scene.askAll(...others);
    await scene.click(page, 'Edit');
    await page.getByLabel('Body').fill('My own words');
    await expect.poll(async () => (await scene.rowOf(subject)).typed?.edit.body).toBe('My own words');
    cancel();
    await page.getByRole('heading', { name: 'This request is no longer waiting' }).waitFor();
    await desktop.xdotool('key', 'Right', 'space', 'Return');
    await expectAccessible(page, 'interruption');
    expect(await button(page, 'Send').count()).toBe(0);
    expect(await scene.rowOf(subject)).toMatchObject({ state: 'cancelled', typed: { edit: { body: 'My own words' } } });

    await scene.click(page, way);
    await (others.length > 0 ? scene.showing(others[0]) : scene.closed());
  });

  test('those that are ticked are declined at once, each with its note, and none that came later', async () => {
    const { page, answers } = await scene.askAll('Tick 1', 'Tick 2', 'Tick 3');
    await page.getByLabel('Note to the agent').fill('Too many.');
    await page.getByLabel('Tick all').check();
    await scene.askAll('Came later');
    await scene.focus();
    await row(page, 'Tick 1').focus();
    await desktop.xdotool('key', 'Down', 'space', 'Up');
    await button(page, 'Decline 2 ticked requests').waitFor();
    await expectAccessible(page, 'ticked');
    await scene.click(page, 'Decline 2 ticked requests');

    await listing(page, 2);
    expect(await answers[0]).toMatch(/Not sent[^]*Too many\./);
    expect(await answers[2]).not.toContain('Too many');
    expect(await statesOf('Tick 1', 'Tick 2', 'Tick 3', 'Came later')).toEqual([
      'declined',
      'pending',
      'declined',
      'pending',
    ]);
    expect(await page.getByText('no longer waiting').count()).toBe(0);
  });

  test('Do not disturb and a locked screen queue quietly, and their end opens the window', async () => {
    const emit = (event: string) => scene.app.electron.evaluate(({ powerMonitor }, it) => powerMonitor.emit(it), event);
    const disturb = (allowed: boolean) => call(scene.settings, 'updateRules', { doNotDisturb: !allowed });
    async function putOff() {
      await scene.focus();
      await desktop.xdotool('key', 'Escape');
      await scene.closed();
    }
    await disturb(false);
    expect(await scene.send('Quietly')).toContain('Not sent yet');
    expect(scene.app.findWindow('confirm')).toBeUndefined();
    await scene.reopen('Quietly');
    await putOff();
    await disturb(true);
    await scene.showing('Quietly');
    await putOff();

    await emit('lock-screen');
    await emit('suspend');
    expect(await scene.send('While locked')).toContain('Not sent yet');
    expect(scene.app.findWindow('confirm')).toBeUndefined();
    await emit('resume');
    await emit('unlock-screen');
    await listing(await scene.app.window('confirm'), 2);
  });

  test('fifty, some with hostile texts, stay inside the list, and only the one on show raises an alert', async () => {
    const policy = { dailySendLimit: null, totalDailySendLimit: null, blockedRecipients: [] };
    await call(scene.settings, 'updateRules', { policy });
    const to = [`${'x'.repeat(64)}@bank.example.${'sub'.repeat(20)}.example.net`, 'b@example.org', 'c@example.org'];
    const { page } = await scene.askAll(
      'An everyday subject',
      ['w'.repeat(300), { to }],
      'מסמך חשוב '.repeat(20).trim(),
      `Z${'\u0301\u0316'.repeat(40)}algo <b>bold</b>`,
      ["Don't send", { to: ['eve@blocked.example'] }],
    );
    for (let count = 6; count <= 50; count++) void scene.send(`Number ${count}`);
    await listing(page, 50);
    await call(scene.settings, 'updateRules', { policy: { blockedRecipients: ['blocked.example'] } });
    await row(page, "Don't send").locator('.row-trouble').waitFor();

    expect(await page.getByRole('alert').count()).toBe(0);
    expect(await button(page, "Don't send").count()).toBe(1);
    expect(await row(page, 'w'.repeat(300)).innerText()).toMatch(RegExp(`${to[0]}[^]*and 1 more`));
    const tooWide = (cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).length;
    expect(await page.locator('td').evaluateAll(tooWide)).toBe(0);
    await expectAccessible(page, 'fifty');
    await scene.focus();
    await desktop.xdotool('key', 'End');
    await expect.poll(() => page.getByRole('row').last().getAttribute('aria-selected')).toBe('true');
  });
});
