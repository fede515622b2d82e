import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/clock.ts';
import { dovecotMissing } from '../support/dovecot.ts';
import { smtpError } from '../support/smtp.ts';
import { answerTo, LETTER, useSending } from './setup.ts';

const [ADA, BOB] = ['ada@example.org', 'bob@example.org'];
const EDIT = { to: ADA, cc: '', bcc: '', subject: 'Lunch', body: 'One on Friday?' };
const newestStep = async ({ calls }) => (await calls.listActivity({ tool: 'send' })).entries[0];

describe.skipIf(dovecotMissing)('what is told of a send', () => {
  const setUp = useSending();

  async function declined(engine) {
    const { request } = await engine.ask(engine.agent);
    await engine.calls.decline(answerTo(request));
    return request.outboxId;
  }

  test('Review and send warns of a blocked recipient, and holds for one who is blocked later', async () => {
    const engine = await setUp({ undoSeconds: 60 });
    const { calls, seen, approve, reaches, clock, smtp } = engine;
    await calls.reviewSend({ outboxId: await declined(engine) });
    const unwarned = seen.request.outboxId;
    await approve(seen.request);
    await calls.updateRules({ policy: { blockedRecipients: ['example.org'] } });
    await reaches(unwarned, 'held');

    await calls.reviewSend({ outboxId: unwarned });
    const { request } = seen;
    expect(request.warnings).toMatchObject([{ text: `${ADA} is blocked by your “Never send to” list.` }]);
    await expect(approve(request)).rejects.toThrow('warning');
    await approve(request, true);
    clock.jump(MINUTE);
    await reaches(request.outboxId, 'sent');
    expect(smtp.received).toHaveLength(1);
  });

  test('scheduled mail is held as soon as its recipient is blocked, but not by a pause that ends in time', async () => {
    const engine = await setUp();
    const { agent, queue, calls, clock, reaches, item } = engine;
    const sendAt = new Date(clock.now() + DAY).toISOString();
    const [toAda, toBob] = [
      await queue(agent, { ...LETTER, sendAt }),
      await queue(agent, { ...LETTER, to: [BOB], sendAt }),
    ];
    await calls.updateRules({ paused: true, policy: { blockedRecipients: [BOB] } });
    await reaches(toBob, 'held');
    expect((await item(toAda)).state).toBe('queued');
  });

  test('a lowered daily limit holds the mail that was approved last', async () => {
    const { agent, calls, clock, seen, approve, reaches, smtp } = await setUp({ undoSeconds: 60 });
    clock.jump(DAY - (clock.now() % DAY) + HOUR);
    await calls.updateRules({ doNotDisturb: true });
    for (const subject of ['Third', 'First', 'Second', 'Unanswered'])
      await agent.call('send_message', { ...LETTER, subject });
    const [third, first, second] = seen.request.queue;
    for (const request of [first, second, third]) {
      await calls.select(request);
      await approve(request);
      clock.jump(SECOND);
    }
    await calls.updateRules({ policy: { dailySendLimit: 2 } });
    expect(seen.request.obstacle).toContain('limit of 2');
    await reaches(third.outboxId, 'held');
    clock.jump(MINUTE);
    await reaches(second.outboxId, 'sent');
    expect(smtp.received.map(({ bytes }) => /Subject: (\w+)/.exec(bytes)[1])).toEqual(['First', 'Second']);
  });

  test.each([
    ['reached one of two', 'sent', { delivered: [ADA], undelivered: [BOB], uncertain: [] }, /^Sent to some.*1 of 2/],
    ['may have gone', 'unknown', { delivered: [], uncertain: [ADA, BOB] }, /^Outcome unknown/],
  ])('a cancelled second try at mail that %s is not called unsent', async (_what, state, standing, told) => {
    const engine = await setUp({ undoSeconds: 60 });
    const { agent, queue, calls, clock, seen, approve, reaches, smtp } = engine;
    if (state === 'sent') smtp.hooks.recipient = (address) => address === BOB && Promise.reject(smtpError(550, 'No'));
    else smtp.hooks.accepted = (_message, drop) => drop();
    const outboxId = await queue(agent, { ...LETTER, to: [ADA, BOB] });
    clock.jump(MINUTE);
    await reaches(outboxId, state);
    await calls.reviewSend({ outboxId });
    const { request } = seen;
    await approve(request, true);

    expect(await calls.cancelSend({ outboxId: request.outboxId })).toMatchObject({
      state,
      recipients: [ADA, BOB],
      ...standing,
    });
    expect((await calls.listOutbox()).items).toMatchObject([{ state, actions: expect.arrayContaining(['review']) }]);
    expect((await agent.call('get_send_status', { outboxId })).own).toMatch(told);
    expect(await newestStep(engine)).toMatchObject({ outcome: state, connectionId: agent.connectionId });
  });

  test('a message has one row through reviews, edits and declines', async () => {
    const engine = await setUp();
    const { calls, seen } = engine;
    const rows = async () => (await calls.listOutbox()).items.map(({ id }) => id);
    const outboxId = await declined(engine);
    await calls.reviewSend({ outboxId });
    expect(await rows()).toEqual([seen.request.outboxId]);
    await calls.cancelSend({ outboxId: seen.request.outboxId });
    expect([await rows(), (await newestStep(engine)).outcome]).toEqual([[outboxId], 'declined']);

    await calls.reviewSend({ outboxId });
    await calls.edit({ ...answerTo(seen.request), edit: EDIT });
    const edited = seen.request.outboxId;
    await calls.decline(answerTo(seen.request));
    expect(await rows()).toEqual([edited]);
    expect((await calls.readSend({ outboxId: edited })).message.body).toBe(EDIT.body);

    await calls.reviewSend({ outboxId: edited });
    await calls.saveAsDraft(answerTo(seen.request));
    expect(await rows()).toEqual([]);
  });

  test('an outage shows in the status, and Try now does not wait for the next try', async () => {
    const { agent, queue, calls, item, reaches, smtp } = await setUp();
    smtp.hooks.data = () => Promise.reject(smtpError(451, 'Later'));
    const outboxId = await queue(agent);
    await expect.poll(() => item(outboxId)).toMatchObject({ delayed: true, actions: ['cancel', 'retry'] });
    expect(await calls.getStatus()).toMatchObject({ accounts: [{ delayed: 1 }], queued: [{ delayed: true }] });
    const { dueAt } = await item(outboxId);
    delete smtp.hooks.data;
    await calls.retrySend({ outboxId });
    await reaches(outboxId, 'sent');
    expect((await item(outboxId)).updatedAt).toBeLessThan(dueAt);
    await expect(calls.retrySend({ outboxId })).rejects.toMatchObject({ code: 'too_late' });
  });
});
