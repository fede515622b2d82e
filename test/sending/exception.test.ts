import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../shared/clock.ts';
import { DEFAULT_POLICY } from '../../shared/policy.ts';
import { dovecotMissing } from '../support/dovecot.ts';
import { answerTo, LETTER, useSending } from './setup.ts';

const ALLOW = { ...DEFAULT_POLICY, mode: 'allow' };
const TRUSTED = { policy: ALLOW, connection: { maySendWithoutAsking: true }, sentTo: LETTER.to };
const TO_NEWCOMER = { ...LETTER, to: ['new@example.org'] };

describe.skipIf(dovecotMissing)('sending without asking', () => {
  const setUp = useSending();

  async function expectWindow({ ask, calls }, agent, args = LETTER) {
    const { request, result } = await ask(agent, args);
    await calls.decline(answerTo(request));
    expect((await result).data.state).toBe('declined');
  }

  test('takes both of the user’s choices', async () => {
    const engine = await setUp({ ...TRUSTED, policy: DEFAULT_POLICY });
    const { agent, calls, connect, reaches, smtp } = engine;
    await expectWindow(engine, agent);
    await calls.updateRules({ policy: ALLOW });
    await expectWindow(engine, await connect());
    await expectWindow(engine, await connect({ maySendWithoutAsking: true, policy: { mode: 'confirm' } }));
    expect(smtp.received).toEqual([]);
    await reaches((await agent.call('send_message', LETTER)).data.outboxId, 'sent');
    expect(smtp.received).toHaveLength(1);
  });

  test('Bcc, an attachment or a new recipient still raises the window', async () => {
    const engine = await setUp({ ...TRUSTED, sentTo: [...LETTER.to, 'bob@example.org'] });
    const { agent, calls } = engine;
    await expectWindow(engine, agent, { ...LETTER, bcc: ['bob@example.org'] });
    await expectWindow(engine, agent, { ...LETTER, attachments: [{ filename: 'a.txt', base64: btoa('hello') }] });
    await expectWindow(engine, agent, TO_NEWCOMER);
    await calls.updateConnection({ connectionId: agent.connectionId, settings: { muted: true } });
    expect((await agent.call('send_message', TO_NEWCOMER)).data.rule).toBe('external_recipient_confirmation');
  });

  test('a warning raises the window, even where new recipients need no confirming', async () => {
    const policy = { ...ALLOW, externalRecipientConfirmation: false };
    const { agent, ask } = await setUp({ ...TRUSTED, policy });
    expect((await ask(agent, { ...LETTER, to: ['ada@examp1e.org'] })).request.warnings).toHaveLength(1);
  });

  test('is lost for an hour after a stranger’s mail', async () => {
    const engine = await setUp({ ...TRUSTED, inbox: [{ From: 'eve@evil.test', subject: 'Offer' }] });
    const { agent, clock } = engine;
    await agent.call('search_messages', { q: 'offer' });
    clock.jump(HOUR - 5 * MINUTE);
    await expectWindow(engine, agent);
    clock.jump(6 * MINUTE);
    expect((await agent.call('send_message', LETTER)).data.state).toBe('queued');
  });

  test('a send that nobody was asked about makes no address known', async () => {
    const engine = await setUp({ ...TRUSTED, policy: { ...ALLOW, externalRecipientConfirmation: false } });
    const { agent, calls, reaches, folder, clock } = engine;
    await reaches((await agent.call('send_message', TO_NEWCOMER)).data.outboxId, 'sent');
    clock.jump(MINUTE);
    await expect.poll(() => folder('Sent')).toHaveLength(2);
    await calls.updateRules({ policy: ALLOW });
    await expectWindow(engine, agent, { ...TO_NEWCOMER, subject: 'Again' });
  });

  test('a write connection cannot make an address known', async () => {
    const engine = await setUp({ ...TRUSTED, inbox: [{ subject: 'Bait', Cc: 'new@example.org' }] });
    const { agent, connect, folder } = engine;
    const writer = await connect({ scopes: ['read', 'write'] });
    const [messageId] = (await writer.call('search_messages', { q: 'bait' })).text.match(/msg_\w+/);
    const { draftId } = (await writer.call('create_draft', TO_NEWCOMER)).data;
    for (const id of [messageId, draftId]) {
      const moved = await writer.call('move_messages', { messageIds: [id], mailboxId: 'Sent' });
      expect(moved.data.code).toBe('not_allowed');
    }
    expect(await folder('Sent')).toHaveLength(1);
    await expectWindow(engine, agent, TO_NEWCOMER);
  });

  test('send_draft needs the confirmation string there, and checks it wherever it is given', async () => {
    const { agent, connect, seen } = await setUp(TRUSTED);
    const { draftId: messageId } = (await agent.call('create_draft', LETTER)).data;
    const send = async (by, stated) => (await by.call('send_draft', { messageId, ...stated })).data;
    for (const stated of [
      {},
      { confirmed: true },
      { confirmation: 'ada@example.org | Lunch' },
      { confirmed: true, confirmation: 'ada@example.org | Dinner' },
      { confirmed: true, confirmation: 'ada@example.org, bob@example.org | Lunch' },
    ]) {
      expect((await send(agent, stated)).code).toBe('confirmation_mismatch');
    }
    for (const by of [agent, await connect({ scopes: ['send'] })]) {
      expect((await by.call('send_draft', { messageId, confirmation: 'a | b' })).text).not.toMatch(/Lunch|ada@/);
    }
    const untrusted = await connect({ waitSeconds: 1 });
    expect((await send(untrusted, { confirmation: 'bob@example.org | Lunch' })).code).toBe('confirmation_mismatch');
    expect((await send(agent, { confirmed: true, confirmation: ' ADA@example.org|lunch ' })).state).toBe('queued');
    expect(seen.requests).toEqual([]);
  });

  test('what it queued for a new recipient is held once those need confirming', async () => {
    const policy = { ...ALLOW, externalRecipientConfirmation: false };
    const { agent, calls, clock, reaches, item, smtp } = await setUp({ ...TRUSTED, policy, undoSeconds: 60 });
    const toNewcomer = (await agent.call('send_message', TO_NEWCOMER)).data.outboxId;
    const toKnown = (await agent.call('send_message', LETTER)).data.outboxId;
    await calls.updateRules({ policy: ALLOW });
    clock.jump(MINUTE);
    await reaches(toKnown, 'sent');
    expect((await item(toNewcomer)).state).toBe('held');
    expect(smtp.received).toHaveLength(1);
  });

  test('is lost when an edited reply shows the agent a stranger’s mail', async () => {
    const engine = await setUp({ ...TRUSTED, inbox: [{ From: 'eve@evil.test', subject: 'Offer' }] });
    const { agent, ask, asked, approve, calls, clock } = engine;
    const [messageId] = (await agent.call('search_messages', { q: 'offer' })).text.match(/msg_\w+/);
    const { request } = await ask(agent, { reply: { messageId }, body: 'No.' });
    const edit = { to: 'eve@evil.test', cc: '', bcc: '', subject: 'Re: Offer', body: request.message.foldedQuote };
    await approve(await calls.edit({ ...answerTo(request), edit }).then(asked), true);
    await engine.reaches(request.outboxId, 'sent');
    clock.jump(2 * HOUR);
    expect((await agent.call('get_send_status', { outboxId: request.outboxId })).fenced).toContain('wrote:');
    await expectWindow(engine, agent);
  });

  test('what it queued is held once the user takes the choice back', async () => {
    const { agent, calls, clock, reaches, smtp } = await setUp({ ...TRUSTED, undoSeconds: 60 });
    const { outboxId } = (await agent.call('send_message', LETTER)).data;
    await calls.updateRules({ policy: DEFAULT_POLICY });
    clock.jump(MINUTE);
    await reaches(outboxId, 'held');
    expect(smtp.received).toEqual([]);
  });
});
