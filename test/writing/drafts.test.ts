import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseMessage } from '../../main/mime/parse-message.ts';
import { DAY } from '../../shared/clock.ts';
import { dovecotMissing, rawMessage } from '../support/dovecot.ts';
import { scratchDir } from '../support/profile.ts';
import { useAgent } from './agent.ts';
import { mailCase } from './support.ts';

const addresses = (mailboxes) => mailboxes.map(({ address }) => address);
const cases = JSON.parse(readFileSync(new URL('../fixtures/mail-cases/expected.json', import.meta.url), 'utf8'));
const plan = { to: ['kit@example.org'], subject: 'Plan', body: 'First version.' };

describe.skipIf(dovecotMissing)('drafts', () => {
  const start = useAgent();

  test('are real drafts that keep Bcc, get the signature once, and may be incomplete', async () => {
    const agent = await start({ preferences: { signature: 'Robin Vale\nPiano tuner' } });
    const { data } = await agent.ok('create_draft', {
      ...plan,
      to: ' Kit <kit@Example.org> ',
      bcc: ['quiet@example.org'],
    });
    await agent.ok('create_draft', { body: 'Yours,\nRobin Vale\nPiano tuner\n' });
    expect((await agent.ok('create_draft', {})).text).toContain('needs a recipient and a subject');

    const [first, second] = await agent.drafts();
    expect(first.flags).toContain('\\Draft');
    expect([first.to, addresses(first.bcc)]).toEqual([
      [{ name: 'Kit', address: 'kit@example.org' }],
      ['quiet@example.org'],
    ]);
    expect(first.text).toMatch(/^First version\.\n\n-- ?\nRobin Vale\nPiano tuner\s*$/);
    expect(second.text.match(/Piano/g)).toHaveLength(1);
    expect((await agent.ok('get_message', { messageId: data.draftId })).text).toContain('First version.');
    expect(agent.agentDrafts().map(({ draftId }) => draftId)).toContain(data.draftId);
  });

  test('cannot carry the local copy of the mail, even from an allowed folder', async () => {
    const agent = await start();
    agent.allowFolder(dirname(agent.copyFile));
    const refusal = await agent.refusal('create_draft', { ...plan, attachments: [{ path: agent.copyFile }] });
    expect(refusal).toMatch(/^not_allowed/);
  });

  test('replies agree with the mail cases, and show what they copied only inside the fence', async () => {
    const answered = cases.filter(({ extra }) => extra?.replyGoesTo || extra?.replyReferences);
    const agent = await start({
      preferences: { sendAs: ['robin@example.com'] },
      mail: { INBOX: answered.map(({ file }) => mailCase(file)) },
    });
    expect(answered.length).toBeGreaterThan(2);
    for (const { findBy, extra, subject, bodyContains } of answered) {
      const result = await agent.ok('create_draft', {
        reply: { messageId: await agent.find(findBy[0]) },
        body: 'Yes.',
      });
      const draft = (await agent.drafts()).at(-1);
      expect(draft.subject).toBe(`Re: ${subject.replace('AW: ', '')}`);
      expect(draft.from.address).toBe('robin@example.com');
      expect(draft.text).toContain(bodyContains[0]);
      expect(draft.inReplyTo).toBe(draft.references.at(-1));
      if (extra.replyGoesTo) expect(addresses(draft.to)).toEqual(extra.replyGoesTo);
      if (extra.replyReferences) expect(draft.references).toEqual(extra.replyReferences);
      expect([result.trusted, result.untrusted].map((text) => text.includes(draft.subject))).toEqual([false, true]);
    }
    await agent.ok('create_draft', {
      reply: { messageId: await agent.find('ledger in:inbox'), mode: 'replyAll' },
      body: 'Yes.',
    });
    expect(addresses((await agent.drafts()).at(-1).cc)).toEqual(['jose@example.org', 'min@example.org']);
  });

  test('carry attachments from a forward, other mail, inline data and allowed folders', async () => {
    const original = mailCase('28-apple-inline-pdf.eml');
    const [pdf] = (await parseMessage(original)).attachments;
    const agent = await start({ mail: { INBOX: [original] } });
    const messageId = await agent.find('');
    const [attachmentId] = (await agent.ok('get_message', { messageId })).text.match(/att_\w+/);
    const path = join(scratchDir(), 'plan.txt');
    writeFileSync(path, 'on disk');
    const attachments = [
      { attachmentId },
      { filename: 'a.csv', text: 'é,b' },
      { filename: 'b.bin', base64: 'AAE\nC/w' },
      { path },
    ];
    const fields = { reply: { messageId, mode: 'forward' }, to: ['kit@example.org'], attachments };

    expect(await agent.refusal('create_draft', fields)).toMatch(/^not_allowed/);
    await agent.allowFolder(join(path, '..'));
    await agent.ok('create_draft', fields);
    const [draft] = await agent.drafts();
    expect([draft.subject.slice(0, 5), draft.inReplyTo]).toEqual(['Fwd: ', undefined]);
    expect(
      draft.attachments.map(({ filename, contentType, content }) => [filename, contentType, Buffer.from(content)]),
    ).toEqual([
      [pdf.filename, 'application/pdf', Buffer.from(pdf.content)],
      [pdf.filename, 'application/pdf', Buffer.from(pdf.content)],
      ['a.csv', 'text/csv', Buffer.from('é,b')],
      ['b.bin', 'application/octet-stream', Buffer.from([0, 1, 2, 255])],
      ['plan.txt', 'text/plain', Buffer.from('on disk')],
    ]);
    writeFileSync(path, Buffer.alloc(25 * 2 ** 20 + 1));
    expect(await agent.refusal('create_draft', { attachments: [{ path }] })).toMatch(/^too_large/);
  });

  test('bad fields are refused by name, and a line break adds no header', async () => {
    const agent = await start();
    for (const [field, value] of [
      ['to', ['kit@example.org\r\nBcc: spy@example.org']],
      ['from', 'boss@example.org'],
      ['format', 'html'],
      ['attachments', [{ filename: 'a', base64: 'not base64!' }]],
      ['attachments', [{ text: 'nameless' }]],
      ['attachments', [{ filename: 'a', text: 'a', base64: 'YQ==' }]],
      ['attachments', [{ filename: 'a', text: 'a', contentType: 'text/plain\r\nBcc: spy@example.org' }]],
    ]) {
      expect(await agent.refusal('create_draft', { ...plan, [field]: value })).toMatch(
        new RegExp(`^invalid_arguments.*${field}`),
      );
    }
    await agent.ok('create_draft', { ...plan, subject: 'Hi\r\nBcc: spy@example.org' });
    expect((await agent.drafts()).map(({ bcc }) => bcc)).toEqual([[]]);
  });

  test('without read nothing is copied from mail, and a hidden Drafts takes no drafts', async () => {
    const agent = await start({ mail: { INBOX: [rawMessage()] } });
    const messageId = await agent.find('');
    const writer = await agent.another({ scopes: ['write'] });
    for (const fields of [{ reply: { messageId } }, { attachments: [{ attachmentId: 'att_1' }] }]) {
      expect(await writer.refusal('create_draft', fields)).toMatch(/^missing_scope/);
    }
    expect((await writer.ok('create_draft', plan)).untrusted).toBeUndefined();
    const blind = await agent.another({ hide: ['INBOX', 'Drafts'] });
    expect(await blind.refusal('create_draft', { reply: { messageId } })).toMatch(/^not_found/);
    expect(await blind.refusal('create_draft', plan)).toMatch(/^not_allowed/);
  });

  test('an idempotency key makes one draft for each connection, at once and after a restart', async () => {
    const agent = await start();
    const fields = { ...plan, idempotencyKey: 'k1' };
    const results = await Promise.all([1, 2, 3].map(() => agent.ok('create_draft', fields)));
    await agent.restart();
    results.push(await agent.ok('create_draft', fields));
    expect(new Set(results.map(({ data }) => data.draftId)).size).toBe(1);
    expect(await agent.refusal('create_draft', { ...fields, body: 'Other.' })).toMatch(/^idempotency_conflict/);
    expect(await agent.drafts()).toHaveLength(1);
    await (await agent.another()).ok('create_draft', fields);
    expect(await agent.drafts()).toHaveLength(2);
  });

  test('replacing and deleting take only drafts, and can be undone for 30 days', async () => {
    const theirs = mailCase('29-draft-with-bcc.eml');
    const agent = await start({ mail: { INBOX: [rawMessage()], Drafts: [theirs] } });
    const [received, messageId] = [await agent.find('words'), await agent.find('balloons in:drafts')];
    const [before] = await agent.drafts();
    expect(await agent.refusal('delete_draft', { messageId: received.replace('msg', 'drf') })).toMatch(/^not_found/);
    expect(await agent.refusal('update_draft', { messageId: received, ...plan })).toMatch(/^not_found/);
    expect(await agent.refusal('update_draft', { messageId, to: ['nobody'] })).toMatch(/^invalid_arguments/);
    expect(await agent.refusal('create_draft', { reply: { messageId } })).toMatch(/is a draft/);
    expect(await agent.subjectsIn('INBOX')).toEqual(['Hello']);

    const updates = await Promise.all([1, 2].map(() => agent.call('update_draft', { messageId, ...plan })));
    expect(updates.filter(({ isError }) => !isError)).toHaveLength(1);
    expect(await agent.subjectsIn('Drafts')).toEqual(['Plan']);
    expect(await agent.refusal('get_message', { messageId })).toMatch(/^not_found/);
    await agent.undoLast();
    expect((await agent.drafts()).map(({ raw }) => raw)).toEqual([before.raw]);

    await agent.ok('delete_draft', { messageId: await agent.find('balloons in:drafts') });
    await agent.undoLast();
    await agent.ok('create_draft', plan);
    await agent.undoLast();
    expect((await agent.drafts()).map(({ raw }) => raw)).toEqual([before.raw]);

    await agent.ok('delete_draft', { messageId: await agent.find('balloons in:drafts') });
    agent.clock.jump(31 * DAY);
    await agent.restart();
    await expect(agent.undoLast()).rejects.toThrow(/no longer kept/);
    expect(await agent.drafts()).toEqual([]);
  });

  test('connect_account gives a link on the MCP port, except to a connection limited to accounts', async () => {
    const agent = await start();
    const { url } = (await agent.ok('connect_account', {})).data;
    expect(agent.accountLinks.open(url.replace('http://127.0.0.1:47465', '')).status).toBe(200);
    const limited = await agent.another({ accountAddresses: ['me@example.test'] });
    expect(await limited.refusal('connect_account', {})).toMatch(/^not_allowed/);
  });
});
