import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../shared/clock.ts';
import { dovecotMissing } from '../support/dovecot.ts';
import { smtpError } from '../support/smtp.ts';
import { LETTER, useSending } from './setup.ts';

const THREE = { ...LETTER, to: ['ada@example.org', 'bob@example.org', 'cy@example.org'] };

describe.skipIf(dovecotMissing)('delivery', () => {
  const setUp = useSending();

  test('nothing leaves before the approval, and one copy reaches the server and Sent after it', async () => {
    const { agent, ask, approve, reaches, smtp, folder, email } = await setUp();
    const { request, result } = await ask(agent, { ...LETTER, bcc: ['boss@example.org'] });
    expect(request).toMatchObject({ accountEmail: email, requestedBy: 'Agent', message: { subject: 'Lunch' } });
    expect(request.recipients.map(({ field, address }) => [field, address])).toEqual([
      ['to', 'ada@example.org'],
      ['bcc', 'boss@example.org'],
    ]);
    expect(smtp.received).toEqual([]);

    await approve(request);
    expect((await result).own).toMatch(/^Queued/);
    await reaches(request.outboxId, 'sent');
    expect(smtp.received).toMatchObject([{ from: email, to: ['ada@example.org', 'boss@example.org'] }]);
    const [{ bytes }] = smtp.received;
    expect(String(bytes)).not.toContain('boss@');
    await expect.poll(() => folder('Sent')).toHaveLength(1);
    expect(String((await folder('Sent'))[0].raw)).toBe(`Bcc: boss@example.org\r\n${bytes}`);
  });

  test('a 4xx is tried again, later', async () => {
    const { agent, queue, item, reaches, smtp, clock } = await setUp();
    smtp.hooks.data = () => Promise.reject(smtpError(451, 'Try later'));
    const id = await queue(agent);
    await expect.poll(() => item(id)).toMatchObject({ state: 'queued', serverReply: '451 Try later' });
    delete smtp.hooks.data;
    clock.jump(MINUTE);
    await reaches(id, 'sent');
    expect(smtp.received).toHaveLength(1);
  });

  test('a 5xx fails, tells the user, and keeps the message for them to send', async () => {
    const { agent, queue, reaches, smtp, seen, calls, asked, approve } = await setUp();
    smtp.hooks.data = () => Promise.reject(smtpError(554, 'Looks like spam'));
    const id = await queue(agent);
    await reaches(id, 'failed');
    expect(seen.notices).toMatchObject([{ title: 'A message was not sent', page: 'outbox' }]);
    const status = await agent.call('get_send_status', { outboxId: id });
    expect(status.own).not.toContain('spam');
    expect(status.fenced).toContain('554 Looks like spam');

    delete smtp.hooks.data;
    await calls.reviewSend({ outboxId: id });
    const again = await asked();
    await approve(again);
    await reaches(again.outboxId, 'sent');
    expect(smtp.received).toHaveLength(1);
    expect((await agent.call('get_send_status', { outboxId: id })).data.state).toBe('sent');
  });

  test('only the deferred recipient is tried again, and a rejected one only by the user', async () => {
    const { agent, queue, item, reaches, smtp, clock, calls, asked, approve, folder } = await setUp();
    smtp.hooks.recipient = (address) => {
      if (address.startsWith('bob')) throw smtpError(450, 'Greylisted');
      if (address.startsWith('cy')) throw smtpError(550, 'No such user');
    };
    const id = await queue(agent, THREE);
    await expect.poll(async () => (await item(id)).undelivered).toEqual(['bob@example.org', 'cy@example.org']);
    delete smtp.hooks.recipient;
    clock.jump(MINUTE);
    await reaches(id, 'sent');
    expect(await item(id)).toMatchObject({ undelivered: ['cy@example.org'], actions: ['review', 'discard'] });
    await expect.poll(() => folder('Sent')).toHaveLength(1);

    await calls.reviewSend({ outboxId: id });
    const again = await asked();
    expect(again.recipients).toMatchObject([{ address: 'cy@example.org' }]);
    await approve(again);
    await reaches(again.outboxId, 'sent');
    expect(smtp.received.map(({ to }) => to)).toEqual(THREE.to.map((address) => [address]));
  });

  test('a rejected recipient stays rejected when the message itself is deferred', async () => {
    const { agent, queue, item, reaches, smtp, clock } = await setUp();
    smtp.hooks.recipient = (address) => address.startsWith('cy') && Promise.reject(smtpError(550, 'No such user'));
    smtp.hooks.data = () => Promise.reject(smtpError(451, 'Try later'));
    const id = await queue(agent, THREE);
    await expect.poll(async () => (await item(id)).serverReply).toContain('451');
    delete smtp.hooks.data;
    delete smtp.hooks.recipient;
    clock.jump(MINUTE);
    await reaches(id, 'sent');
    expect(smtp.received).toMatchObject([{ to: ['ada@example.org', 'bob@example.org'] }]);
  });

  test('a connection that breaks before the message is written is tried again', async () => {
    const { agent, queue, item, reaches, smtp, clock } = await setUp();
    smtp.hooks.recipient = (_address, drop) => drop();
    const id = await queue(agent);
    await expect.poll(async () => (await item(id)).reason).toContain('try again');
    delete smtp.hooks.recipient;
    clock.jump(MINUTE);
    await reaches(id, 'sent');
    expect(smtp.received).toHaveLength(1);
  });

  test('a lost final reply is unknown and never resent, until a copy in Sent settles it', async () => {
    const { agent, queue, reaches, smtp, clock, seen, phone, folder, calls, asked, approve } = await setUp();
    smtp.hooks.accepted = (_message, drop) => drop();
    const id = await queue(agent);
    await reaches(id, 'unknown');
    expect(seen.notices).toMatchObject([{ title: 'A message may not have been sent' }]);
    clock.jump(HOUR);
    expect((await agent.call('send_message', LETTER)).data.code).toBe('duplicate_send');

    await calls.reviewSend({ outboxId: id });
    const again = await asked();
    expect(again.warnings).toMatchObject([{ text: expect.stringContaining('twice') }]);
    await expect(approve(again)).rejects.toThrow('read the warning');

    await phone.append('Sent', smtp.received[0].bytes);
    clock.jump(20 * MINUTE);
    await reaches(id, 'sent');
    await expect.poll(() => seen.request).toBeNull();
    expect(smtp.received).toHaveLength(1);
    expect(await folder('Sent')).toHaveLength(1);
  });

  test('a server that files its own copy gets no second one', async () => {
    const { agent, queue, reaches, smtp, phone, folder, clock } = await setUp();
    smtp.hooks.accepted = ({ bytes }) => bytes.includes('Lunch') && phone.append('Sent', bytes);
    await reaches(await queue(agent), 'sent');
    clock.jump(MINUTE);
    await reaches(await queue(agent, { ...LETTER, subject: 'Later' }), 'sent');
    await expect.poll(async () => (await folder('Sent')).map(({ subject }) => subject)).toContain('Later');
    expect(await folder('Sent')).toHaveLength(2);
  });

  test('a server that cannot be reached is tried for an hour, and then the message is held', async () => {
    const { agent, queue, item, reaches, smtp, clock } = await setUp();
    await smtp.stop();
    const id = await queue(agent);
    await expect.poll(async () => (await item(id)).reason).toContain('Nothing is listening');
    clock.jump(HOUR + MINUTE);
    await reaches(id, 'held');
    expect((await item(id)).actions).toEqual(['review', 'saveAsDraft', 'discard']);
  });

  test('a sent draft is removed, and the message that it answers is marked', async () => {
    const { agent, queue, reaches, smtp, folder } = await setUp({ inbox: [{ subject: 'Question' }] });
    const [messageId] = (await agent.call('search_messages', { q: 'question' })).text.match(/msg_\w+/);
    const { data } = await agent.call('create_draft', { reply: { messageId }, body: 'Yes.' });
    await reaches(await queue(agent, { messageId: data.draftId }, 'send_draft'), 'sent');
    expect(smtp.received).toMatchObject([{ to: ['ada@example.org'] }]);
    await expect.poll(() => folder('Drafts')).toEqual([]);
    await expect.poll(async () => (await folder('INBOX'))[0].flags).toEqual(['\\Answered']);
  });
});
