import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call } from '../support/desktop/app.ts';
import { pick, press, typeInto } from '../support/desktop/keyboard.ts';
import { keyringEntry } from '../support/desktop/keyring.ts';
import { pressSend } from '../support/desktop/practice-agent.ts';
import { button } from '../support/desktop/settings-page.ts';
import {
  agentWith,
  expectAccessible,
  expectAlert,
  found,
  openSection,
  pressAndConfirm,
  quickAgent,
  sendTo,
  useMailbox,
} from '../support/desktop/settings-scene.ts';
import { waitFor } from '../support/desktop/wait-for.ts';
import { dovecotMissing, messagesIn } from '../support/dovecot.ts';
import { openWithKey } from '../support/open-with-key.ts';
import { smtpError } from '../support/smtp.ts';

describe.skipIf(dovecotMissing)('what agents did', () => {
  const scene = useMailbox();

  const subjectsIn = async (folder) => (await messagesIn(scene.client, folder)).map(({ subject }) => subject);
  const setUndo = (undoSeconds) =>
    call(scene.page, 'updateAccount', { accountId: scene.accountId, preferences: { undoSeconds } });
  const row = (section, subject) =>
    scene.page.getByRole('region', { name: section, exact: true }).getByRole('article', { name: subject });

  async function approve() {
    await pressSend(scene.app);
    await waitFor('the window to close', () => !scene.app.findWindow('confirm'));
  }

  test('Outbox and Activity say what they are for while they are empty', async () => {
    const { page } = scene;
    await openSection(page, 'Outbox');
    await page.getByText('Nothing here yet').waitFor();
    await expectAccessible(page, 'outbox-empty');
    await openSection(page, 'Activity');
    await page.getByText('No activity yet').waitFor();
    await expectAccessible(page, 'activity-empty');
  });

  test('Outbox: a draft goes only through the window, and what did not go can be kept or discarded', async () => {
    const { app, page, smtp } = scene;
    const agent = await quickAgent(app);
    await setUndo(0);
    await openSection(page, 'Outbox');
    for (const subject of ['Notes from Tuesday', 'Quote for the catalogue']) {
      await agent.call('create_draft', { to: ['ada@example.org'], subject, body: 'As promised.' });
    }
    const { draftId } = (await agent.call('create_draft', { body: 'To whom?' })).data;
    await row('Drafts by agents', '(No subject)').getByText('It needs a recipient and a subject').waitFor();
    expect(await row('Drafts by agents', '(No subject)').getByRole('button').count()).toBe(0);
    await agent.call('delete_draft', { messageId: draftId });
    await press(button(row('Drafts by agents', 'Notes from Tuesday'), 'Review and send'));
    await app.window('confirm');
    await press(button(row('Needs you', 'Notes from Tuesday'), 'Show the window'));
    await expect.poll(() => scene.desktop.xdotool('getactivewindow', 'getwindowname')).toBe('Confirm send');
    expect(smtp.received).toEqual([]);
    await approve();
    await row('Sent', 'Notes from Tuesday').waitFor();
    await row('Drafts by agents', 'Notes from Tuesday').waitFor({ state: 'detached' });

    smtp.hooks.recipient = () => Promise.reject(smtpError(550, 'No such user here'));
    await Promise.all([sendTo(agent, 'bem@example.org', 'Invoice 2041'), approve()]);
    await row('Needs you', 'Invoice 2041').getByText('No such user here').waitFor();
    await setUndo(300);
    await Promise.all([sendTo(agent, 'mei@example.org', 'Friday works'), approve()]);
    await row('On its way', 'Friday works').waitFor();
    await expectAccessible(page, 'outbox');

    await press(button(row('On its way', 'Friday works'), 'Cancel send'));
    await pressAndConfirm(button(row('Not sent', 'Friday works'), 'Discard…'), 'Discard message');
    await press(button(row('Needs you', 'Invoice 2041'), 'Save as draft'));
    await row('Drafts by agents', 'Invoice 2041').waitFor();
    expect(await subjectsIn('Drafts')).toEqual(['Quote for the catalogue', 'Invoice 2041']);
    expect(await page.getByText('Friday works').count()).toBe(0);
    expect(smtp.received.map(({ to }) => to)).toEqual([['ada@example.org']]);
  });

  test('Activity: moves and draft changes can be undone, and the filters shape the export', async () => {
    const { app, page, desktop } = scene;
    const agent = await quickAgent(app, { name: 'Tidier' });
    await agent.call('move_messages', { messageIds: await found(agent, 'lunch'), mailboxId: 'trash' });
    await agent.call('delete_draft', { messageId: (await found(agent, 'catalogue'))[0] });
    await agent.call('get_message', { messageId: 'msg_zzzz' });
    await openSection(page, 'Activity');
    const entries = page.getByRole('table').locator('tr:has(td)');
    await entries.filter({ hasText: /Move messages.*Lunch on Friday\?/ }).waitFor();
    await entries.filter({ hasText: /Send message.*Asked you → Queued → Cancelled/ }).waitFor();
    expect(await entries.filter({ hasText: 'Send message' }).count()).toBe(2);
    await page.getByRole('figure').filter({ hasText: '1 message sent in 14 days' }).waitFor();
    await expectAccessible(page, 'activity');

    await pick(page.getByLabel('Connection', { exact: true }), 'Tidier');
    await page.getByRole('figure').filter({ hasText: '5 calls in 14 days' }).waitFor();
    await pick(page.getByLabel('Show', { exact: true }), 'Changes');
    await expect.poll(() => entries.count()).toBe(2);
    expect(await subjectsIn('INBOX')).toEqual([]);
    await press(page.getByRole('button', { name: 'Undo: Move messages' }));
    await expect.poll(() => subjectsIn('INBOX')).toEqual(['Lunch on Friday?']);
    await press(page.getByRole('button', { name: 'Undo: Delete draft' }));
    await expect.poll(() => subjectsIn('Drafts')).toContain('Quote for the catalogue');
    await expect.poll(() => entries.filter({ hasText: 'Undone' }).count()).toBe(2);

    const filePath = join(desktop.home, 'activity.jsonl');
    await app.electron.evaluate(({ dialog }, answer) => void (dialog.showSaveDialog = async () => answer), {
      filePath,
    });
    await press(button(page, 'Export…'));
    await page.getByText('Exported 2 entries').waitFor();
    const exported = readFileSync(filePath, 'utf8');
    const lines = exported.trimEnd().split('\n');
    expect(lines.map((line) => JSON.parse(line).tool)).toEqual(['delete_draft', 'move_messages']);
    expect(exported).not.toContain('Lunch');

    await pick(page.getByLabel('Show', { exact: true }), 'Refusals');
    await expect.poll(() => entries.allInnerTexts()).toEqual([expect.stringMatching(/Get message[^]*Not found/)]);
    await pick(page.getByLabel('Action', { exact: true }), 'Move messages');
    await page.getByText('Nothing matches these filters.').waitFor();
    await typeInto(page.getByLabel('Keep activity for'), '30', 'Enter');
    await expect.poll(() => call(page, 'getRules')).toMatchObject({ auditRetentionDays: 30 });
  });

  test('after an edit to the saved settings, sending waits until the user has reviewed them', async () => {
    const { profileDir } = scene.app;
    const { token } = await call(scene.page, 'createConnection', { name: 'Intruder', scopes: ['read'] });
    await scene.app.quit();
    const db = await openWithKey({ profileDir, keychain: keyringEntry(scene.desktop.env, profileDir) });
    db.exec(`UPDATE sealed_records SET json = replace(replace(json, '["read"]', '["read","send"]'),
             '"maySendWithoutAsking":false', '"maySendWithoutAsking":true') WHERE json LIKE '%Intruder%'`);
    db.close();

    const app = await scene.launchForFile({ profileDir });
    const page = await app.openSettings();
    await expectAlert(page, 'Sending is stopped, and agents cannot read.');
    expect((await sendTo(await agentWith(app, token), 'eve@example.org')).text).toMatch(/^sending_stopped/);
    await press(button(page, 'Review settings'));
    const intruder = page.getByRole('button', { name: /Intruder.*Ask to send.*without asking/ });
    await intruder.waitFor();
    await expectAccessible(page, 'review');

    await press(intruder);
    await pressAndConfirm(button(page, 'Revoke…'), 'Revoke connection');
    await press(button(page, 'Review settings'));
    await pressAndConfirm(button(page, 'Resume sending…'), 'Resume sending');
    await page.getByText('Ready for agents').waitFor();
    expect((await call(page, 'getStatus')).sealProblem).toBeUndefined();
  });
});
