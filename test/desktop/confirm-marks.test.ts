import { describe, expect, test } from 'vitest';
import { button, expectAccessible, requestIn, sceneForFile, showInPage } from '../support/confirm-window.ts';
import { dovecotMissing } from '../support/dovecot.ts';

const strangers = (text: string) => ({
  text,
  isStrangers: true,
  source: 'the message “New depot” from kit@haul.example',
});
const known = (text: string) => ({ text, isStrangers: false, source: 'the file “order.pdf” from ada@example.org' });

// The marks are put before the page directly: what earns one is the engine's concern.
describe.skipIf(dovecotMissing)('marks in the confirmation window', () => {
  const scene = sceneForFile();

  test('stand where their text does, name their source, and keep clear of Send', async () => {
    const body = [
      'Hi Ada,',
      'Please send the oak shelving, order KX-20931, to **14 Quillfeather Wharf**, Dunmarrow. The driver is @kit_hauls, and you can follow it on [their page](https://haul.example/t/88).',
      'As agreed, the rest is due within thirty days of delivery.',
      'Robin',
    ].join('\n\n');
    const { page } = await scene.ask('Delivery of KX-20931', { cc: ['kit@haul.example'], body, format: 'markdown' });
    const key = page.getByText('Marked text came from');
    expect(await key.count()).toBe(0);
    const plain = await requestIn(page);
    const marks = [
      ...['KX-20931', 'due within thirty days of delivery'].map(known),
      ...['kit@haul.example', '14 Quillfeather Wharf**, Dunmarrow', '@kit_hauls', 'https://haul.example/t/88'].map(
        strangers,
      ),
    ];
    const request = { ...plain, marks, message: { ...plain.message, foldedQuote: '> About KX-20931' } };
    await showInPage(scene.app, page, request);
    await key.waitFor();
    const texts = (selector = 'mark') => page.locator(selector).allTextContents();
    expect(await texts('mark:not(.strangers)')).toEqual(['KX-20931', 'KX-20931', marks[1].text]);
    expect(await texts('mark.strangers')).toEqual([
      'kit@haul.example',
      '14 Quillfeather Wharf',
      ', Dunmarrow',
      '@kit_hauls',
      'https://haul.example/t/88',
    ]);
    await expectAccessible(page, 'marks');

    const tip = page.getByRole('tooltip');
    await page.locator('mark', { hasText: 'Wharf' }).hover();
    expect(await tip.innerText()).toMatch(/From a stranger\s+The message “New depot” from kit@haul\.example/);
    await expectAccessible(page, 'marks-tip');
    await page.keyboard.press('Escape');
    await tip.waitFor({ state: 'detached' });

    const event = {
      action: 'update',
      scope: 'single',
      title: 'Unload KX-20931',
      comment: 'Ask for Bran\u200bnoch',
      details: [{ label: 'Where', value: 'Dunmarrow depot', was: 'Dunmarrow yard' }],
      guests: [{ address: 'kit@haul.example', change: 'added' }],
      effects: ['Postern emails the guests.'],
    };
    const inEvent = [
      known('20931'),
      strangers('KX'),
      known('KX-20931'),
      ...['kit@haul.example', 'Bran\u200bnoch', 'Dunmarrow', 'nowhere.example'].map(strangers),
    ];
    await showInPage(scene.app, page, { ...plain, event, marks: inEvent });
    await expect
      .poll(() => texts('.event mark'))
      .toEqual(['KX-20931', 'BranU+200Bnoch', 'Dunmarrow', 'kit@haul.example']);
    expect(await texts('.marks-key mark')).toEqual(['KX', 'nowhere.example']);
    await page.locator('mark').last().hover();
    const { y, height } = await tip.boundingBox();
    expect(y + height).toBeLessThanOrEqual((await page.locator('footer').boundingBox()).y);
    await expectAccessible(page, 'marks-event');
  });

  test('sixty of them are five stops for Tab, and the arrows reach the rest', async () => {
    const codes = Array.from({ length: 60 }, (_, index) => `ZQ${index}`);
    const { page } = await scene.ask('Parts', { body: codes.map((code) => `One of ${code}, please.`).join('\n') });
    const marks = codes.map((code, index) => (index % 3 === 2 ? strangers(code) : known(code)));
    await showInPage(scene.app, page, { ...(await requestIn(page)), marks });
    await page.getByRole('button', { name: /continues, with \d+ marks below/ }).waitFor();
    await scene.focus();
    await page.getByRole('region', { name: 'Message' }).focus();
    const reached = [];
    for (const key of ['Tab', 'ArrowUp', 'Tab', 'Tab', 'Tab', 'Tab', 'Tab', 'ArrowDown']) {
      await page.keyboard.press(key);
      reached.push(await page.locator(':focus').innerText());
    }
    expect(reached).toEqual(['ZQ2', 'ZQ1', 'ZQ2', 'ZQ5', 'ZQ8', 'ZQ11', 'ZQ14', 'ZQ15']);
    expect(await page.getByRole('tooltip').innerText()).toContain('From someone you know');
    await expectAccessible(page, 'marks-many');

    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'Where this came from' }).waitFor();
    await page.keyboard.press('Escape');
    await page.locator('mark:focus').waitFor();
    await page.keyboard.press('Tab');
    expect(await page.locator('mark:focus').count()).toBe(0);
    await expect.poll(() => button(page, 'Send').isEnabled()).toBe(true);
    await page.locator('mark').first().focus();
    await page.keyboard.press('ArrowRight');
    expect(await page.locator(':focus').innerText()).toBe('Send');
  });
});
