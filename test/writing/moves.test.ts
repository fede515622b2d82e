import { describe, expect, test } from 'vitest';
import { BARE_IMAP, dovecotMissing, messagesIn, rawMessage } from '../support/dovecot.ts';
import { useAgent } from './agent.ts';

const about = (subject, headers) => rawMessage({ subject, ...headers });

describe.skipIf(dovecotMissing).each([
  ['with extensions', undefined],
  ['without extensions', BARE_IMAP],
])('on a server %s', (_, capabilities) => {
  const start = useAgent({ capabilities });

  test('moved mail keeps its id, shows at once and goes back, and others’ deleted mail is not expunged', async () => {
    const agent = await start({ mail: { INBOX: [about('alpha')], Sent: [about('beta')] } });
    await agent.imap.append('INBOX', about('theirs'), ['\\Deleted']);
    const messageIds = [await agent.find('alpha'), await agent.find('beta')];
    const { data } = await agent.ok('move_messages', { messageIds, mailboxId: ' archive ' });
    expect(data).toMatchObject({ messageIds, failed: [] });
    expect(await agent.subjectsIn('Archive')).toEqual(['alpha', 'beta']);
    expect(await agent.find('alpha in:archive')).toBe(messageIds[0]);

    await agent.undoLast();
    expect(await Array.fromAsync(['INBOX', 'Sent', 'Archive'], agent.subjectsIn)).toEqual([['alpha'], ['beta'], []]);
    expect(await agent.find('beta in:sent')).toBe(messageIds[1]);
    const draft = await agent.ok('create_draft', { subject: 'one' });
    await agent.ok('update_draft', { messageId: draft.data.draftId, subject: 'two' });
    expect(await agent.subjectsIn('Drafts')).toEqual(['two']);
    expect((await messagesIn(agent.imap, 'INBOX')).map(({ subject }) => subject)).toContain('theirs');
  });
});

describe.skipIf(dovecotMissing)('moving and marking', () => {
  const start = useAgent({
    config: 'namespace {\ntype = public\nprefix = Team.\nlocation = maildir:$DIR/mail/team\n}',
  });

  test('nothing goes into a trusted, shared or hidden folder, and drafts do not leave theirs', async () => {
    const forbidden = ['Outbox', 'Gesendet', 'Sent.2024', 'Sent Items 2019', 'Clients.Entwürfe', 'Ѕеnt', 'Team.Board'];
    const empty = Object.fromEntries([...forbidden, 'Private.Tax', 'Draft contracts'].map((path) => [path, []]));
    const agent = await start({ mail: { INBOX: [about('alpha')], ...empty } });
    const messageIds = [await agent.find('alpha')];
    for (const mailboxId of ['sent', 'DRAFTS', ...forbidden]) {
      expect(await agent.refusal('move_messages', { messageIds, mailboxId }), mailboxId).toMatch(/^not_allowed/);
    }
    const limited = await agent.another({ hide: ['Private'] });
    expect(await limited.refusal('move_messages', { messageIds, mailboxId: 'Private.Tax' })).toBe(
      await limited.refusal('move_messages', { messageIds, mailboxId: 'Nowhere' }),
    );
    const { draftId } = (await agent.ok('create_draft', { subject: 'forged' })).data;
    expect(await agent.refusal('move_messages', { messageIds: [draftId], mailboxId: 'inbox' })).toMatch(/^not_allowed/);
    expect(await agent.refusal('move_messages', { messageIds, addLabels: ['Archive'] })).toMatch(/^not_supported/);
    expect(await agent.subjectsIn('INBOX')).toEqual(['alpha']);
    await agent.ok('move_messages', { messageIds, mailboxId: 'draft contracts' });
    expect(await agent.subjectsIn('Draft contracts')).toEqual(['alpha']);
  });

  test('a thread is marked whole, and filed without its sent mail', async () => {
    const answer = { References: '<root@example.org>' };
    const agent = await start({
      mail: {
        INBOX: [about('alpha', { 'Message-ID': '<root@example.org>' }), about('Re: alpha', answer)],
        Sent: [about('Re: alpha', answer)],
      },
    });
    const [threadId] = (await agent.ok('get_message', { messageId: await agent.find('alpha') })).text.match(/thr_\w+/);
    const flagsIn = async (path) => (await messagesIn(agent.imap, path)).map(({ flags }) => flags.toSorted().join());
    await agent.ok('mark_messages', { threadId, unread: false, flagged: true });
    expect([...(await flagsIn('INBOX')), ...(await flagsIn('Sent'))]).toEqual(Array(3).fill('\\Flagged,\\Seen'));
    await agent.ok('mark_messages', { threadId, unread: true });
    const { data } = await agent.ok('move_messages', { threadId, mailboxId: 'trash' });
    expect([data.messageIds.length, data.skipped.length]).toEqual([2, 1]);
    expect(await flagsIn('Trash')).toEqual(['\\Flagged', '\\Flagged']);
  });

  test('partial failures are named, and undo leaves what has moved on', async () => {
    const agent = await start({ mail: { INBOX: [about('alpha'), about('beta')], Work: [about('gamma')] } });
    const [alpha, beta, gamma] = await Promise.all(['alpha', 'beta', 'gamma'].map(agent.find));
    await agent.imap.mailboxOpen('Work');
    await agent.imap.messageDelete('1');
    const { data } = await agent.ok('move_messages', {
      messageIds: [alpha, 'msg_1', beta, gamma, alpha],
      mailboxId: 'Archive',
    });
    expect(data.messageIds).toEqual([alpha, beta]);
    expect(data.failed).toEqual(['msg_1', gamma].map((messageId) => ({ messageId, code: 'not_found' })));

    await agent.imap.mailboxOpen('Archive');
    await agent.imap.messageMove('2', 'Junk');
    await expect(agent.undoLast()).rejects.toThrow(/moved back/);
    expect(await Array.fromAsync(['INBOX', 'Junk'], agent.subjectsIn)).toEqual([['alpha'], ['beta']]);

    for (const fields of [
      { unread: true },
      { messageIds: [alpha] },
      { messageIds: Array(51).fill(alpha), unread: true },
    ]) {
      expect(await agent.refusal('mark_messages', fields)).toMatch(/^invalid_arguments/);
    }
  });
});
