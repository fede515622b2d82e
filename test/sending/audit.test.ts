import { describe, expect, test } from 'vitest';
import { DAY } from '../../shared/clock.ts';
import { modern, WITH_FORMS } from '../protocol/setup.ts';
import { dovecotMissing } from '../support/dovecot.ts';
import { smtpError } from '../support/smtp.ts';
import { answerTo, LETTER, restart, useSending } from './setup.ts';

/** What the Activity page shows. */
const linesOf = async ({ calls }, filter = {}) => (await calls.listActivity({ folded: true, ...filter })).entries;
const sentInCharts = async ({ calls }) => (await calls.countActivity({})).reduce((sum, { sends }) => sum + sends, 0);

describe.skipIf(dovecotMissing)('the audit log', () => {
  const setUp = useSending();

  test('records reads, refusals and each step of a send, without text or addresses', async () => {
    const { agent, calls, queue, reaches, seen } = await setUp({ inbox: [{ subject: 'Lunch' }] });
    const [messageId] = (await agent.call('search_messages', { q: 'lunch' })).text.match(/msg_\w+/);
    await agent.call('get_message', { messageId: 'Friday with ada' });
    const outboxId = await queue(agent, { ...LETTER, cc: ['bob@example.org', 'cy@other.test'] });
    await reaches(outboxId, 'sent');

    const entries = (await calls.listActivity({})).entries.toReversed();
    const send = { ids: expect.arrayContaining([outboxId]), recipientCount: 3 };
    expect(entries).toMatchObject([
      { connectionName: 'Agent', tool: 'search_messages', outcome: 'ok', ids: expect.arrayContaining([messageId]) },
      { tool: 'get_message', outcome: 'not_found', ids: [] },
      { tool: 'send_message', outcome: 'ok', ...send, recipientDomains: ['example.org', 'other.test'] },
      ...['pending', 'queued', 'sending', 'sent'].map((outcome) => ({ tool: 'send', outcome, ...send })),
    ]);
    expect(JSON.stringify([entries, seen.logs])).not.toMatch(/lunch|friday|@|secret|pst_/i);
  });

  test('a declined send is one declined line under every filter, and its repeat is not done either', async () => {
    const scene = await setUp();
    const { agent, calls, ask } = scene;
    const letter = { ...LETTER, idempotencyKey: 'lunch-1' };
    const { request, result } = await ask(agent, letter);
    await calls.decline(answerTo(request));
    await result;
    const line = { tool: 'send_message', connectionName: 'Agent', outcome: 'declined' };
    const { connectionId } = agent;
    const before = (await calls.listActivity({ tool: 'send' })).entries.at(-1).id;
    const filters = [{ tool: 'send_message' }, { tool: 'send' }, { only: 'sends' }, { connectionId }];
    for (const filter of [...filters, { limit: 1 }, { before }]) {
      expect(await calls.listActivity({ folded: true, ...filter })).toMatchObject({ entries: [line], more: false });
    }
    expect(await linesOf(scene, { only: 'refusals' })).toEqual([]);

    await agent.call('send_message', letter);
    expect(await linesOf(scene)).toMatchObject([{ ...line, repeated: true }, line]);
  });

  test('a no in the client’s form is a declined send, and no refusal', async () => {
    const scene = await setUp({ policy: { mode: 'allow' }, sentTo: LETTER.to });
    const agent = await scene.connect({ maySendWithoutAsking: true }, modern(WITH_FORMS));
    agent.client.setRequestHandler('elicitation/create', async () => ({ action: 'decline' }));
    await agent.call('send_message', LETTER);
    expect(await linesOf(scene, { only: 'sends' })).toMatchObject([
      { outcome: 'declined' },
      { outcome: 'asked_in_form' },
    ]);
    expect(await linesOf(scene, { only: 'refusals' })).toEqual([]);
  });

  test('refused and held mail name their rule, and held mail that later goes is sent', async () => {
    const scene = await setUp({ undoSeconds: 60 });
    const { agent, calls, queue, reaches, approve, asked, accountId, clock } = scene;
    const outboxId = await queue(agent);
    await calls.updateRules({ policy: { blockedRecipients: ['example.org'] } });
    clock.jump(60_000);
    await calls.resumed();
    await reaches(outboxId, 'held');
    await agent.call('send_message', { ...LETTER, subject: 'Dinner' });
    const refused = { outcome: 'send_policy_refused', rule: 'blocked_recipient' };
    for (const only of ['refusals', 'sends']) {
      expect(await linesOf(scene, { only })).toMatchObject([refused, { outcome: 'held', rule: 'blocked_recipient' }]);
    }

    await calls.updateRules({ policy: { blockedRecipients: [] } });
    await calls.updateAccount({ accountId, preferences: { undoSeconds: 0 } });
    await calls.reviewSend({ outboxId });
    await approve(await asked(), true);
    const sent = { tool: 'send_message', connectionName: 'Agent', outcome: 'sent', rule: undefined };
    await expect.poll(() => linesOf(scene)).toMatchObject([sent, refused]);
    expect(await linesOf(scene, { tool: 'send_message' })).toMatchObject([refused, sent]);
    expect(await linesOf(scene, { only: 'refusals' })).toMatchObject([refused]);
  });

  test('a partial delivery says how many have it, and counts once when the rest follows', async () => {
    const scene = await setUp();
    const { agent, calls, queue, reaches, approve, asked, smtp } = scene;
    smtp.hooks.recipient = (address) => address.startsWith('bob') && Promise.reject(smtpError(550, 'No such user'));
    const outboxId = await queue(agent, { ...LETTER, cc: ['bob@example.org'] });
    await reaches(outboxId, 'sent');
    expect(await linesOf(scene)).toMatchObject([{ outcome: 'sent', recipientCount: 2, deliveredCount: 1 }]);

    delete smtp.hooks.recipient;
    await calls.reviewSend({ outboxId });
    await approve(await asked(), true);
    await expect.poll(() => linesOf(scene)).toMatchObject([{ outcome: 'sent', recipientCount: 2, deliveredCount: 2 }]);
    expect(await sentInCharts(scene)).toBe(1);

    await calls.revokeConnection({ connectionId: agent.connectionId });
    expect((await calls.listActivity({})).connections).toEqual([{ id: agent.connectionId, name: 'Agent' }]);
  });

  test('forgets entries after the retention period, but never an approved message that did not go', async () => {
    const first = await setUp({ undoSeconds: 60 });
    const outboxId = await first.queue(first.agent);
    await first.calls.cancelSend({ outboxId });
    const second = await restart(first, () => first.clock.jump(89 * DAY));
    expect((await second.calls.listActivity({})).entries).not.toEqual([]);
    await second.calls.updateRules({ auditRetentionDays: 88 });
    expect((await second.calls.listActivity({})).entries).toEqual([]);

    await second.calls.saveSendAsDraft({ outboxId });
    expect(await second.folder('Drafts')).toMatchObject([{ subject: LETTER.subject }]);
  });
});
