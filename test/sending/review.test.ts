import { describe, expect, test } from 'vitest';
import { DAY, MINUTE } from '../../shared/clock.ts';
import { dovecotMissing } from '../support/dovecot.ts';
import { smtpError } from '../support/smtp.ts';
import { answerTo, LETTER, restart, useSending } from './setup.ts';

const TWO = { ...LETTER, to: ['ada@example.org', 'bob@example.org'] };
const EDIT = { to: 'ada@example.org', cc: '', bcc: '', subject: 'Lunch', body: 'One o’clock, not noon.' };

const refusingBob = (code) => (address) => address.startsWith('bob') && Promise.reject(smtpError(code, 'Not Bob'));

describe.skipIf(dovecotMissing)('Review and send', () => {
  const setUpEngine = useSending();

  async function setUp(options) {
    const engine = await setUpEngine(options);
    const { calls, asked, approve } = engine;
    return {
      ...engine,
      review: (outboxId) => calls.reviewSend({ outboxId }).then(asked),
      edit: (request) => calls.edit({ ...answerTo(request), edit: EDIT }).then(asked),
      async approveAndUndo(request) {
        await approve(request, true);
        await calls.cancelSend({ outboxId: request.outboxId });
        return request.outboxId;
      },
    };
  }

  test('keeps the user’s edit of a draft through a second try, for Save as draft and for the agent', async () => {
    const { agent, ask, edit, review, approveAndUndo, calls, folder } = await setUp({ undoSeconds: 60 });
    const messageId = (await agent.call('create_draft', LETTER)).data.draftId;
    const first = await approveAndUndo((await ask(agent, { messageId }, 'send_draft')).request);
    const second = await approveAndUndo(await edit(await review(first)));
    const third = await approveAndUndo(await review(second));
    await calls.saveSendAsDraft({ outboxId: third });
    expect((await folder('Drafts')).map(({ raw }) => String(raw).includes('not noon'))).toEqual([false, true]);
    expect((await agent.call('get_send_status', { outboxId: first })).data.edited).toBe(true);
  });

  test('of an edited message still stands in for what the agent asked', async () => {
    const { agent, ask, edit, review, approve, approveAndUndo } = await setUp({
      undoSeconds: 60,
      connection: { waitSeconds: 1 },
    });
    await approve(await review(await approveAndUndo(await edit((await ask(agent)).request))));
    expect((await agent.call('send_message', LETTER)).data.code).toBe('duplicate_send');
  });

  test('is what the agent hears of and cancels', async () => {
    const { agent, ask, review, approve, approveAndUndo, item } = await setUp({ undoSeconds: 60 });
    const outboxId = await approveAndUndo((await ask(agent)).request);
    const [, cursor] = /"?(?:nextC|c)ursor"?[:= ]+"?(\w+)/.exec((await agent.call('list_changes', {})).text);
    const again = await review(outboxId);
    await approve(again);
    expect
      .soft((await agent.call('list_changes', { cursor })).text)
      .toMatch(new RegExp(`${outboxId}.*queued|queued.*${outboxId}`));
    expect((await agent.call('cancel_send', { outboxId })).data.state).toBe('cancelled');
    expect((await item(again.outboxId)).state).toBe('cancelled');
  });

  test('of what is left of a message saves a draft for only those who lack it', async () => {
    const { agent, queue, reaches, review, smtp, calls, folder } = await setUp();
    smtp.hooks.recipient = refusingBob(550);
    const id = await queue(agent, TWO);
    await reaches(id, 'sent');
    await calls.saveAsDraft(answerTo(await review(id)));
    const [{ raw }] = await folder('Drafts');
    expect(String(raw).match(/^(To|Cc|Bcc): .*/gm)).toEqual(['To: bob@example.org']);
  });

  test('warns each time about a recipient who may have it, and the agent is not told that they do not', async () => {
    const { agent, queue, item, reaches, review, approveAndUndo, smtp, clock, calls, accountId } = await setUp();
    smtp.hooks.recipient = refusingBob(450);
    const outboxId = await queue(agent, TWO);
    await expect.poll(async () => (await item(outboxId)).undelivered).toEqual(['bob@example.org']);
    delete smtp.hooks.recipient;
    smtp.hooks.accepted = (_message, drop) => drop();
    clock.jump(MINUTE);
    await reaches(outboxId, 'unknown');
    expect.soft((await agent.call('get_send_status', { outboxId })).fenced).toContain('May or may not have it: bob@');

    await calls.updateAccount({ accountId, preferences: { undoSeconds: 60 } });
    const again = await review(await approveAndUndo(await review(outboxId)));
    expect(again.warnings).toMatchObject([{ text: expect.stringContaining('twice') }]);
  });

  test('of a second try that was left unanswered is still about the first', async () => {
    const { agent, queue, reaches, review, edit, approve, smtp, calls } = await setUp();
    smtp.hooks.accepted = (_message, drop) => drop();
    const outboxId = await queue(agent);
    await reaches(outboxId, 'unknown');
    delete smtp.hooks.accepted;
    const unanswered = await edit(await review(outboxId));
    await calls.cancelSend(unanswered);

    const again = await review(unanswered.outboxId);
    expect.soft(again.warnings).toMatchObject([{ text: expect.stringContaining('twice') }]);
    await approve(again, true);
    await reaches(again.outboxId, 'sent');
    expect.soft((await calls.listOutbox()).items).toMatchObject([{ id: again.outboxId }]);
    expect((await agent.call('get_send_status', { outboxId })).data.state).toBe('sent');
  });

  test('of two tries at one message lets one go at a time', async () => {
    const { agent, ask, review, edit, approve, approveAndUndo, reaches, calls, clock } = await setUp({
      undoSeconds: 60,
    });
    const outboxId = await approveAndUndo((await ask(agent)).request);
    const edited = await edit(await review(outboxId));
    await expect(calls.reviewSend({ outboxId })).rejects.toMatchObject({ code: 'duplicate_send' });
    await approve(edited);
    await expect(calls.reviewSend({ outboxId })).rejects.toMatchObject({ code: 'too_late' });
    clock.jump(MINUTE);
    await reaches(edited.outboxId, 'sent');
    expect((await agent.call('get_send_status', { outboxId })).data.state).toBe('sent');
  });

  test('warns if the same message has gone since', async () => {
    const { agent, ask, queue, review, reaches, calls } = await setUp();
    const { request } = await ask(agent);
    await calls.decline(answerTo(request));
    await reaches(await queue(agent), 'sent');
    expect((await review(request.outboxId)).warnings).toMatchObject([{ text: expect.stringContaining('sent before') }]);
  });

  test('of an edit warns if the agent has asked again, and its version has gone', async () => {
    const { agent, ask, edit, queue, review, reaches } = await setUp();
    const { outboxId } = await edit((await ask(agent)).request);
    await agent.call('cancel_send', { outboxId });
    await reaches(await queue(agent), 'sent');
    expect((await review(outboxId)).warnings).toMatchObject([{ text: expect.stringContaining('sent before') }]);
  });

  test('is void once its message is discarded', async () => {
    const { agent, ask, review, approve, approveAndUndo, calls } = await setUp({ undoSeconds: 60 });
    const outboxId = await approveAndUndo((await ask(agent)).request);
    const again = await review(outboxId);
    await calls.discardSend({ outboxId });
    await expect(approve(again)).rejects.toMatchObject({ code: 'too_late' });
  });

  test('sends a message that was held because the clock was set back', async () => {
    const { agent, queue, reaches, review, approve, smtp, clock } = await setUp({ undoSeconds: 60 });
    const id = await queue(agent);
    clock.jump(-DAY);
    await reaches(id, 'held');
    const again = await review(id);
    await approve(again);
    clock.jump(MINUTE);
    await reaches(again.outboxId, 'sent');
    expect(smtp.received).toHaveLength(1);
  });

  test('does not pass on a note that was left unfinished, which its window does not show', async () => {
    const { agent, ask, review, reaches, calls } = await setUp();
    const { outboxId } = (await ask(agent)).request;
    await calls.keepTyped({ outboxId, typed: { note: 'Unfinished' } });
    await agent.call('cancel_send', { outboxId });
    const again = await review(outboxId);
    await calls.approve({ ...answerTo(again), warningsAcknowledged: false, note: again.typed.note });
    await reaches(again.outboxId, 'sent');
    expect((await agent.call('get_send_status', { outboxId })).text).not.toContain('Unfinished');
  });

  test('of what is left of a message keeps the whole from being asked for again, however long it waits', async () => {
    const first = await setUp({ connection: { waitSeconds: 1 } });
    const { agent, queue, reaches, review, approve, smtp, clock, calls } = first;
    smtp.hooks.recipient = refusingBob(550);
    const outboxId = await queue(agent, TWO);
    await reaches(outboxId, 'sent');
    delete smtp.hooks.recipient;
    smtp.hooks.accepted = (_message, drop) => drop();
    const again = await review(outboxId);
    await approve(again);
    await reaches(again.outboxId, 'unknown');
    clock.jump(20 * MINUTE);
    await expect.poll(() => first.folder('Sent')).toHaveLength(1);
    const refused = { code: 'duplicate_send', outboxId };
    expect.soft((await agent.call('send_message', TWO)).data).toEqual(refused);

    await calls.putOff();
    const second = await restart(first, () => clock.jump(40 * DAY));
    expect.soft((await second.agent.call('get_send_status', { outboxId })).data.state).toBe('unknown');
    expect((await second.agent.call('send_message', TWO)).data).toEqual(refused);
  });
});
