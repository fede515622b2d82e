import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../shared/clock.ts';
import { DEFAULT_POLICY } from '../../shared/policy.ts';
import { dovecotMissing, rawMessage } from '../support/dovecot.ts';
import { editWithKey as edit, scratchDir } from '../support/profile.ts';
import { answerTo, LETTER, restart, useSending } from './setup.ts';

const replacing = (kind, from, to) =>
  `UPDATE sealed_records SET json = replace(json, '${from}', '${to}') WHERE kind = '${kind}' AND instr(json, '${from}')`;
const TRUST_AGENT = replacing('connection', '"maySendWithoutAsking":false', '"maySendWithoutAsking":true');
const ALLOW = { policy: { ...DEFAULT_POLICY, mode: 'allow' }, sentTo: LETTER.to, connection: { waitSeconds: 1 } };

async function expectStopped({ agent, calls }, cause) {
  expect((await agent.call('send_message', { ...LETTER, subject: 'New' })).data.code).toBe('sending_stopped');
  expect((await calls.getStatus()).sealProblem).toContain(cause);
}

describe.skipIf(dovecotMissing)('a profile that was tampered with', () => {
  const setUp = useSending();

  test('an edit stops sending, across restarts, until the user has reviewed it', async () => {
    const first = await setUp(ALLOW);
    const second = await restart(first, () => edit(first, TRUST_AGENT));
    await expectStopped(second, 'changed outside');
    const third = await restart(second, () => edit(first, "DELETE FROM sealed_records WHERE kind = 'problem'"));
    await expectStopped(third, 'changed outside');
    expect(first.smtp.received).toEqual([]);

    await third.calls.acceptState();
    await third.reaches((await third.agent.call('send_message', LETTER)).data.outboxId, 'sent');
  });

  test('an edit while Postern runs takes no effect, and holds what was queued', async () => {
    const engine = await setUp({ ...ALLOW, undoSeconds: 60 });
    const id = await engine.queue(engine.agent);
    await edit(engine, TRUST_AGENT);
    engine.clock.jump(MINUTE);
    await engine.reaches(id, 'held');
    await expectStopped(engine, 'changed outside');
    expect(await (await restart(engine)).calls.listConnections()).toMatchObject([{ maySendWithoutAsking: false }]);
    expect(engine.smtp.received).toEqual([]);
  });

  test('an edit while the window is open stops its approval', async () => {
    const engine = await setUp();
    const { request } = await engine.ask(engine.agent);
    await edit(engine, TRUST_AGENT);
    await expect(engine.approve(request)).rejects.toMatchObject({ code: 'sending_stopped' });
    expect(engine.seen.request.obstacle).toContain('review');
  });

  test('a cancelled send that is edited back into the queue does not go, even after the review', async () => {
    const first = await setUp({ undoSeconds: 60 });
    const outboxId = await first.queue(first.agent);
    await first.calls.cancelSend({ outboxId });
    const second = await restart(first, () => edit(first, replacing('send', '"cancelled"', '"queued"')));
    await second.calls.acceptState();
    expect((await second.item(outboxId)).state).toBe('unknown');
  });

  test('a declined send that is edited to look delivered puts nothing in Sent', async () => {
    const first = await setUp();
    await first.calls.decline(answerTo((await first.ask(first.agent)).request));
    const second = await restart(first, () =>
      edit(first, replacing('send', '"attempts"', '"deliveredAt":1,"attempts"')),
    );
    await second.calls.acceptState();
    await second.reaches(await second.queue(second.agent, { ...LETTER, subject: 'Later' }), 'sent');
    second.clock.jump(MINUTE);
    const subjects = async () => (await first.folder('Sent')).map(({ raw }) => /^Subject: (.*)/m.exec(raw)[1]);
    await expect.poll(subjects).toContain('Later');
    expect(await subjects()).toEqual(['Later']);
  });

  test('a declined draft that is edited to match a copy in Sent is not removed', async () => {
    const first = await setUp();
    await first.phone.append('Sent', rawMessage({ 'Message-ID': '<1@example.org>' }));
    const messageId = (await first.agent.call('create_draft', LETTER)).data.draftId;
    const { request } = await first.ask(first.agent, { messageId }, 'send_draft');
    await first.calls.decline(answerTo(request));
    const forged =
      "json_set(json, '$.state', 'unknown', '$.refused', json('[]'), '$.frozen.payload.messageId', '<1@example.org>')";
    const second = await restart(first, () =>
      edit(first, `UPDATE sealed_records SET json = ${forged} WHERE kind = 'send'`),
    );
    await second.reaches(request.outboxId, 'sent');
    await second.calls.acceptState();
    await second.reaches(await second.queue(second.agent, { ...LETTER, subject: 'Later' }), 'sent');
    second.clock.jump(MINUTE);
    await expect.poll(() => first.folder('Sent')).toHaveLength(2);
    expect(await first.folder('Drafts')).toHaveLength(1);
  });

  test('other bytes in place of the approved ones do not go', async () => {
    const engine = await setUp({ undoSeconds: 60 });
    const id = await engine.queue(engine.agent);
    await edit(engine, "UPDATE outbox_bytes SET bytes = CAST(replace(bytes, 'Friday', 'Monday') AS BLOB)");
    engine.clock.jump(MINUTE);
    await engine.reaches(id, 'held');
    expect(engine.smtp.received).toEqual([]);
  });

  test.each([
    ['another text', "replace(json, 'Friday', 'Monday')"],
    ['garbage', "'{'"],
  ])('a request whose stored question is replaced with %s is not put to the user', async (_what, json) => {
    const first = await setUp({ connection: { waitSeconds: 1 } });
    const { outboxId } = (await first.agent.call('send_message', LETTER)).data;
    const second = await restart(first, async () => {
      await edit(first, `UPDATE outbox_questions SET json = ${json}`);
      await edit(first, `INSERT INTO outbox_typing VALUES ('${outboxId}', '{')`);
    });
    expect(second.seen.requests).toEqual([]);
    expect(await second.item(outboxId)).toMatchObject({
      state: 'expired',
      actions: expect.arrayContaining(['review']),
    });
  });

  test('an edit in the user’s own review outlasts the loss of its question', async () => {
    const first = await setUp();
    const { draftId } = (await first.agent.call('create_draft', LETTER)).data;
    await first.calls.reviewDraft({ draftId });
    const { outboxId } = first.seen.request;
    const edited = { to: LETTER.to[0], cc: '', bcc: '', subject: 'Dinner', body: 'At eight?' };
    await first.calls.edit({ ...answerTo(first.seen.request), edit: edited });
    const second = await restart(first, () => edit(first, 'DELETE FROM outbox_questions'));
    expect(await second.item(outboxId)).toMatchObject({ state: 'expired', subject: 'Dinner' });
  });

  test.each(['state.db', 'mail.db', ''])('an older copy of "%s" in the profile repeats no send', async (name) => {
    const first = await setUp({ undoSeconds: 60 });
    const id = await first.queue(first.agent);
    const [file, copy] = [first.profileDir, scratchDir()].map((dir) => join(dir, name));
    const second = await restart(first, () => cpSync(file, copy, { recursive: true }));
    second.clock.jump(MINUTE);
    await second.reaches(id, 'sent');

    const third = await restart(second, () => cpSync(copy, file, { recursive: true }));
    if (name !== 'mail.db') await expectStopped(third, 'older copy');
    await third.calls.acceptState();
    const later = await third.queue(third.agent, { ...LETTER, subject: 'Later' });
    third.clock.jump(MINUTE);
    await third.reaches(later, 'sent');
    expect(first.smtp.received).toHaveLength(2);
  });

  test('nothing is transmitted until the keychain knows of the attempt', async () => {
    const { agent, queue, keychain, clock, item, reaches, smtp } = await setUp({ undoSeconds: 60 });
    const id = await queue(agent);
    const { write } = keychain;
    keychain.write = () => Promise.reject(new Error('Locked'));
    clock.jump(MINUTE);
    await expect.poll(async () => (await item(id)).reason).toMatch(/keychain is locked.*try again/);
    expect(smtp.received).toEqual([]);
    keychain.write = write;
    clock.jump(MINUTE);
    await reaches(id, 'sent');
  });

  test('a Sent folder forged in the local copy makes nobody known', async () => {
    const connection = { maySendWithoutAsking: true, waitSeconds: 1 };
    const engine = await setUp({ ...ALLOW, connection, sentTo: [], inbox: [{ To: LETTER.to[0] }] });
    const swap = "UPDATE mailboxes SET role = iif(role = 'sent', 'inbox', 'sent') WHERE role IN ('sent', 'inbox')";
    await edit(engine, swap, 'mail.db');
    expect((await engine.agent.call('send_message', LETTER)).data.state).toBe('pending');
  });
});
