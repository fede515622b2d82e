import { describe, expect, test } from 'vitest';
import { DAY, MINUTE } from '../../shared/clock.ts';
import { dovecotMissing } from '../support/dovecot.ts';
import { answerTo, LETTER, useSending } from './setup.ts';

const KEYED = { ...LETTER, idempotencyKey: 'one' };

describe.skipIf(dovecotMissing)('repeated calls', () => {
  const setUp = useSending();

  test('an idempotency key replays the outcome, for its own connection and content only', async () => {
    const { agent, connect, queue, reaches, smtp, clock, ask } = await setUp({ connection: { waitSeconds: 5 } });
    const outboxId = await queue(agent, KEYED);
    await reaches(outboxId, 'sent');
    clock.jump(20 * MINUTE);
    expect((await agent.call('send_message', KEYED)).data).toMatchObject({ outboxId, state: 'sent' });
    expect((await agent.call('send_message', { ...KEYED, body: 'Other' })).data.code).toBe('idempotency_conflict');
    expect((await ask(await connect(), KEYED)).request.outboxId).not.toBe(outboxId);
    expect(smtp.received).toHaveLength(1);
  });

  test('a declined key stays declined, and an expired one is free again', async () => {
    const { agent, ask, calls, clock, reaches } = await setUp({ connection: { waitSeconds: 5 } });
    await calls.decline(answerTo((await ask(agent, KEYED)).request));
    expect((await agent.call('send_message', KEYED)).data.state).toBe('declined');

    const other = { ...LETTER, idempotencyKey: 'two' };
    const { outboxId } = (await ask(agent, other)).request;
    clock.jump(7 * DAY);
    await reaches(outboxId, 'expired');
    expect((await ask(agent, other)).request.outboxId).not.toBe(outboxId);
  });

  test('the same call, even many at once, joins the one pending request', async () => {
    const { agent, calls } = await setUp({ connection: { waitSeconds: 1 } });
    const results = await Promise.all(Array.from({ length: 8 }, () => agent.call('send_message', LETTER)));
    const { items } = await calls.listOutbox();
    expect(items).toHaveLength(1);
    for (const { own, data } of results) {
      expect(own).toMatch(/^Not sent yet/);
      expect(data.outboxId).toBe(items[0].id);
    }
  });

  test('the same content is a duplicate on its way and for ten minutes after, unless the caller insists', async () => {
    const { agent, connect, ask, approve, calls, reaches, clock } = await setUp({ undoSeconds: 60 });
    const other = await connect({ waitSeconds: 1 });
    const respelled = { ...LETTER, to: ['Ada <ADA@example.org>'], body: ' Noon on  Friday?\n' };
    const outcome = async (args = respelled) => (await other.call('send_message', args)).data;
    const { request } = await ask(agent);
    expect(await outcome()).toEqual({ code: 'duplicate_send' });
    await approve(request);
    expect((await outcome()).code).toBe('duplicate_send');
    clock.jump(MINUTE);
    await reaches(request.outboxId, 'sent');
    clock.jump(8 * MINUTE);
    expect((await outcome()).code).toBe('duplicate_send');

    await calls.decline(answerTo((await ask(other, { ...respelled, allowDuplicate: true })).request));
    clock.jump(2 * MINUTE);
    expect((await outcome()).state).toBe('pending');
  });

  test('a draft that an agent is sending cannot also be sent by the user', async () => {
    const { agent, ask, calls } = await setUp();
    const { draftId } = (await agent.call('create_draft', LETTER)).data;
    await ask(agent, { messageId: draftId }, 'send_draft');
    await expect(calls.reviewDraft({ draftId })).rejects.toMatchObject({ code: 'duplicate_send' });
  });

  test('a replay tells a connection nothing that it has since lost access to', async () => {
    const { agent, ask, asked, approve, calls, reaches } = await setUp();
    const narrow = (settings) => calls.updateConnection({ connectionId: agent.connectionId, settings });
    const { request } = await ask(agent, KEYED);
    const edit = { to: LETTER.to[0], cc: '', bcc: '', subject: 'Lunch', body: 'As you wrote: the Ritz.' };
    await approve(await calls.edit({ ...answerTo(request), edit }).then(asked));
    await reaches(request.outboxId, 'sent');
    expect((await agent.call('send_message', KEYED)).fenced).toContain('Ritz');

    await narrow({ scopes: ['send'] });
    const replay = await agent.call('send_message', KEYED);
    expect.soft(replay.data).toMatchObject({ state: 'sent', edited: true });
    expect.soft(replay.text).not.toContain('Ritz');
    await narrow({ accountAddresses: ['other@example.test'] });
    expect((await agent.call('send_message', KEYED)).data).toEqual({ code: 'not_found' });
  });

  test('another connection can neither see nor cancel a send', async () => {
    const { agent, connect, queue, item } = await setUp({ undoSeconds: 60 });
    const outboxId = await queue(agent);
    const other = await connect();
    for (const tool of ['get_send_status', 'cancel_send']) {
      expect((await other.call(tool, { outboxId })).data.code).toBe('not_found');
    }
    expect((await item(outboxId)).state).toBe('queued');
  });
});
