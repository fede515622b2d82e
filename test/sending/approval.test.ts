import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../shared/clock.ts';
import { DEFAULT_POLICY } from '../../shared/policy.ts';
import { dovecotMissing, rawMessage } from '../support/dovecot.ts';
import { answerTo, dateOf, LETTER, useSending } from './setup.ts';

const EDIT = { to: 'bob@example.org', cc: '', bcc: '', subject: 'Dinner', body: 'Seven on Friday?' };

describe.skipIf(dovecotMissing)('the answer in the window', () => {
  const setUp = useSending();

  test('a decline carries its note to the agent, and cannot be approved afterwards', async () => {
    const { agent, ask, calls, approve, item } = await setUp();
    const { request, result } = await ask(agent);
    await calls.decline({ ...answerTo(request), note: 'Make it Monday' });
    expect((await result).own).toMatch(/^Not sent.*Make it Monday/);
    await expect(approve(request)).rejects.toMatchObject({ code: 'too_late' });
    expect(await item(request.outboxId)).toMatchObject({
      note: 'Make it Monday',
      actions: expect.arrayContaining(['review']),
    });
  });

  test('an approval is for the request on show, with its digest, once', async () => {
    const { agent, connect, ask, approve, seen, reaches, smtp } = await setUp();
    const { request } = await ask(agent);
    const behind = await (await connect({ waitSeconds: 1 })).call('send_message', { ...LETTER, subject: 'Second' });
    expect(seen.request).toMatchObject({ outboxId: request.outboxId, queue: { length: 2 } });
    await expect(approve({ ...request, outboxId: behind.data.outboxId })).rejects.toMatchObject({ code: 'too_late' });
    await expect(approve({ ...request, digest: '0'.repeat(64) })).rejects.toMatchObject({ code: 'too_late' });

    const clicks = await Promise.allSettled([approve(request), approve(request)]);
    expect(clicks.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
    await reaches(request.outboxId, 'sent');
    expect(smtp.received).toHaveLength(1);
    expect(seen.request).toMatchObject({ outboxId: behind.data.outboxId, queue: { length: 1 } });
  });

  test('an edit is frozen and checked again, and the agent is told what went', async () => {
    const policy = { ...DEFAULT_POLICY, blockedRecipients: ['evil.test'] };
    const { agent, ask, calls, approve, seen, reaches, smtp } = await setUp({ policy });
    const { request, result } = await ask(agent);
    const edit = (change) => calls.edit({ ...answerTo(request), edit: { ...EDIT, ...change } });
    await expect(edit({ cc: 'eve@evil.test' })).rejects.toMatchObject({ code: 'send_policy_refused' });
    await expect(edit({ subject: ' ' })).rejects.toThrow('subject');
    await edit({});
    await expect(approve(request)).rejects.toMatchObject({ code: 'too_late' });

    await approve(seen.request);
    expect((await result).fenced).toContain('Seven on Friday?');
    await reaches(request.outboxId, 'sent');
    expect(smtp.received).toMatchObject([{ to: ['bob@example.org'] }]);
    expect(String(smtp.received[0].bytes)).toMatch(/Subject: Dinner.*Seven on Friday/s);
  });

  test('an edit cannot turn a request into a copy of one that has just gone', async () => {
    const { agent, ask, queue, calls } = await setUp();
    await queue(agent, { to: [EDIT.to], subject: EDIT.subject, body: EDIT.body });
    const { request } = await ask(agent);
    await expect(calls.edit({ ...answerTo(request), edit: EDIT })).rejects.toMatchObject({ code: 'duplicate_send' });
  });

  test('Save as draft keeps the message, Bcc included, and sends nothing', async () => {
    const { agent, ask, calls, folder, smtp } = await setUp();
    const { request, result } = await ask(agent, { ...LETTER, bcc: ['boss@example.org'] });
    await calls.saveAsDraft(answerTo(request));
    expect((await result).data).toMatchObject({ state: 'declined', draftId: expect.stringMatching(/^drf_/) });
    expect(String((await folder('Drafts'))[0].raw)).toMatch(/Bcc: boss@example.org.*Noon on Friday/s);
    expect(smtp.received).toEqual([]);
  });

  test('a message that is being saved as a draft cannot also be sent', async () => {
    const { agent, ask, approve, calls, item } = await setUp();
    const { request } = await ask(agent);
    const saved = calls.saveAsDraft(answerTo(request));
    await expect(approve(request)).rejects.toMatchObject({ code: 'too_late' });
    await saved;
    expect(await item(request.outboxId)).toBeUndefined();
  });

  test('an edit keeps the Reply-To of a draft from another mail app', async () => {
    const { agent, ask, asked, calls, phone, email } = await setUp();
    const headers = { From: email, To: 'ada@example.org', 'Reply-To': 'desk@example.org' };
    await phone.append('Drafts', rawMessage({ subject: 'Elsewhere', ...headers }), ['\\Draft']);
    await calls.resumed();
    const found = () =>
      agent.call('search_messages', { q: 'elsewhere' }).then(({ text }) => text.match(/drf_\w+/)?.[0]);
    await expect.poll(found, { interval: 250 }).toBeTruthy();
    const { request } = await ask(agent, { messageId: await found() }, 'send_draft');
    const edit = { to: 'ada@example.org', cc: '', bcc: '', subject: 'Here', body: 'Changed' };
    await calls.edit({ ...answerTo(request), edit });
    expect((await asked()).message).toMatchObject({ subject: 'Here', replyTo: [{ address: 'desk@example.org' }] });
  });

  test('three declines in a row offer to mute the connection', async () => {
    const { agent, ask, calls } = await setUp();
    for (const offerMute of [false, false, false, true]) {
      const { request } = await ask(agent);
      expect(request.offerMute).toBe(offerMute);
      await calls.decline({ ...answerTo(request), mute: offerMute });
    }
    expect((await agent.call('send_message', LETTER)).data.rule).toBe('confirm');
  });

  test('a message needs a recipient, a subject, a body and one of the account’s own addresses', async () => {
    const { agent, phone, email, seen, calls } = await setUp({ connection: { waitSeconds: 1 } });
    for (const lack of [{ to: [] }, { subject: ' ' }, { body: '\u200b' }]) {
      expect((await agent.call('send_message', { ...LETTER, ...lack })).own).toContain(Object.keys(lack)[0]);
    }
    await phone.append('Drafts', rawMessage({ From: 'ceo@example.org', To: email, subject: 'Forged' }), ['\\Draft']);
    await calls.resumed();
    const found = () => agent.call('search_messages', { q: 'forged' }).then(({ text }) => text.match(/drf_\w+/)?.[0]);
    await expect.poll(found, { interval: 250 }).toBeTruthy();
    expect((await agent.call('send_draft', { messageId: await found() })).own).toMatch(/^not_allowed: from/);
    expect(seen.requests).toEqual([]);
  });

  const settings = (change) => (engine) =>
    engine.calls.updateConnection({ connectionId: engine.agent.connectionId, settings: change(engine) });
  const LOST_GROUND = {
    'the connection is revoked': ({ calls, agent }) => calls.revokeConnection({ connectionId: agent.connectionId }),
    'it loses a scope': settings(() => ({ scopes: ['send'] })),
    'it loses the account': settings(() => ({ accountAddresses: [] })),
    'a folder is hidden from it': ({ setHidden, agent, accountId }) => setHidden(agent, { accountId, path: 'INBOX' }),
    'it expires': settings(({ clock }) => ({ expiresAt: clock.now() })),
  };

  test.each(
    Object.entries({
      ...LOST_GROUND,
      '7 days pass': ({ clock }) => clock.jump(7 * DAY),
    }),
  )('a request is void when %s', async (_name, change) => {
    const engine = await setUp();
    const { request } = await engine.ask(engine.agent);
    await change(engine);
    await expect(engine.approve(request)).rejects.toMatchObject({ code: 'too_late' });
    expect((await engine.item(request.outboxId)).state).toBe('expired');
    expect(engine.seen.request).toBeNull();
  });

  test('a request is void when its draft is changed', async () => {
    const { agent, ask, reaches } = await setUp();
    const { draftId } = (await agent.call('create_draft', LETTER)).data;
    const { request } = await ask(agent, { messageId: draftId }, 'send_draft');
    expect((await agent.call('update_draft', { messageId: draftId, body: 'Changed' })).isError).toBeFalsy();
    await reaches(request.outboxId, 'expired');
  });

  test('the policy is checked again at approval', async () => {
    const { agent, ask, calls, approve } = await setUp({ undoSeconds: 60 });
    const { request, result } = await ask(agent);
    await calls.updateRules({ policy: { ...DEFAULT_POLICY, mode: 'drafts_only' } });
    await approve(request);
    expect((await result).data.state).toBe('held');
  });

  describe('after it', () => {
    test.each(
      Object.entries({
        ...LOST_GROUND,
        'agents are paused': ({ calls }) => calls.updateRules({ paused: true }),
        'the recipient is blocked': ({ calls }) =>
          calls.updateRules({ policy: { ...DEFAULT_POLICY, blockedRecipients: LETTER.to } }),
        'it is over an hour late': ({ clock }) => clock.jump(HOUR + 2 * MINUTE),
      }),
    )('a queued message is held when %s', async (_name, change) => {
      const engine = await setUp({ undoSeconds: 60 });
      const id = await engine.queue(engine.agent);
      await change(engine);
      engine.clock.jump(MINUTE);
      await engine.reaches(id, 'held');
      expect(engine.seen.notices).toMatchObject([{ title: 'A message was held back' }]);
      expect(engine.smtp.received).toEqual([]);
    });

    test('a draft that was sent from a phone meanwhile is held', async () => {
      const { agent, queue, phone, clock, reaches, smtp } = await setUp({ undoSeconds: 60 });
      const { draftId } = (await agent.call('create_draft', LETTER)).data;
      const id = await queue(agent, { messageId: draftId }, 'send_draft');
      await phone.mailboxOpen('Drafts');
      await phone.messageMove('1:*', 'Sent');
      clock.jump(MINUTE);
      await reaches(id, 'held');
      expect(smtp.received).toEqual([]);
    });

    test('the agent or the user can stop a message until it leaves, and not after', async () => {
      const { agent, queue, calls, clock, reaches, smtp } = await setUp({ undoSeconds: 60 });
      expect((await agent.call('cancel_send', { outboxId: await queue(agent) })).data.state).toBe('cancelled');
      await calls.cancelSend({ outboxId: await queue(agent) });
      const outboxId = await queue(agent);
      clock.jump(MINUTE);
      await reaches(outboxId, 'sent');
      expect((await agent.call('cancel_send', { outboxId })).data.code).toBe('too_late');
      expect(smtp.received).toHaveLength(1);
    });

    test('a scheduled message waits for its time and carries it as its date', async () => {
      const { agent, queue, clock, item, reaches, smtp } = await setUp();
      const time = new Date(clock.now() + 2 * DAY);
      const outboxId = await queue(agent, { ...LETTER, sendAt: time.toISOString() });
      clock.jump(2 * DAY - 5 * MINUTE);
      await reaches(await queue(agent, { ...LETTER, subject: 'Now' }), 'sent');
      expect((await item(outboxId)).state).toBe('queued');
      clock.jump(5 * MINUTE);
      expect((await agent.call('get_send_status', { outboxId, waitSeconds: 30 })).data.state).toBe('sent');
      expect(Math.abs(dateOf(smtp.received[1].bytes) - time)).toBeLessThan(MINUTE);
    });
  });
});
