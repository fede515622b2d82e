import { describe, expect, test } from 'vitest';
import { composeMessage } from '../../main/mime/compose.ts';
import { DAY } from '../../shared/clock.ts';
import { SIGN_IN_CODES_TICK } from '../../shared/connection.ts';
import { DEFAULT_POLICY } from '../../shared/policy.ts';
import { reader } from '../reading/agent.ts';
import { answerTo, useSending } from '../sending/setup.ts';
import { dovecotMissing, rawMessage } from '../support/dovecot.ts';

const CODE = '482913';
const TOKEN = '9fK2xQ7LmZ04bTy8';
const SECRET = new RegExp(`482\\W?913|${TOKEN}`);
const ADA = 'ada@example.org';
const LOGIN = {
  subject: `${CODE} is your login code`,
  body: `Enter 482 913 soon.\n\nOr open https://a.example/magic-link/${TOKEN}\n\nOrder 77120455, https://a.example/help`,
};
const PIXEL = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');

function withFiles(subject: string, files: Record<string, Buffer>): Promise<Buffer> {
  return composeMessage({
    from: { name: '', address: ADA },
    subject,
    body: 'See the files.',
    attachments: Object.entries(files).map(([filename, content]) => ({ filename, content, contentType: '' })),
    date: Date.now(),
    messageId: '<files@example.org>',
  });
}

describe.skipIf(dovecotMissing)('a connection without the tick', () => {
  const setUp = useSending();

  async function open(options = {}) {
    const engine = await setUp({ inbox: [LOGIN], ...options });
    const agent = reader(engine.agent);
    const ticked = reader(await engine.connect({ seesSignInCodes: true }));
    async function arrives(path: string, raw: Buffer, at?: Date): Promise<string> {
      const ids = async (): Promise<string[]> => (await ticked.list('search_messages', {})).map(({ id }) => id);
      const before = await ids();
      await engine.phone.append(path, raw, path === 'Drafts' ? ['\\Draft'] : [], at);
      await engine.calls.syncAccount({ accountId: engine.accountId });
      await engine.synced();
      return (await ids()).find((id) => !before.includes(id));
    }
    const [{ id }] = await agent.list('search_messages', { mailboxId: 'inbox' });
    return { engine, agent, ticked, arrives, id };
  }

  test('reads placeholders, and is told what the user can do', async () => {
    const { agent, ticked, id } = await open();
    const reads = {
      search_messages: {},
      list_threads: {},
      get_message: { messageId: id },
      get_thread: { threadId: id },
    };
    for (const [tool, args] of Object.entries(reads)) {
      const { text, own, untrusted } = await agent.ok(tool, args);
      expect(text).not.toMatch(SECRET);
      expect(untrusted).toContain('[code withheld] is your login code');
      expect(untrusted).toMatch(/\[link withheld\].*Order 77120455, https:\/\/a.example\/help/s);
      expect(own).toContain(SIGN_IN_CODES_TICK);
      const allowed = await ticked.ok(tool, args);
      expect(allowed.untrusted).toContain(TOKEN);
      expect(allowed.text).not.toContain('withheld');
    }
  });

  test('has it off until the user ticks it, and other settings leave it alone', async () => {
    const { engine, agent } = await open();
    const { connectionId } = engine.agent;
    await engine.calls.updateConnection({ connectionId, settings: { seesSignInCodes: true } });
    await engine.calls.updateConnection({ connectionId, settings: { name: 'Renamed' } });
    expect(await agent.subjects({ q: CODE })).toEqual([LOGIN.subject]);
  });

  test('cannot tell a right guess from a wrong one by searching', async () => {
    const { agent, ticked } = await open();
    // # is the guess, and % its first digit.
    const queries = [
      '#',
      'body:%* OR subject:%*',
      'subject:#',
      '"# is your"',
      '-#',
      'login -#',
      '# OR zebra',
      '___#',
      `${TOKEN.slice(0, 3)}*`,
    ];
    const answers = (who, code: string) =>
      Promise.all(queries.map((q) => who.subjects({ q: q.replace('#', code).replaceAll('%', code.charAt(0)) })));
    const [right, wrong] = [await answers(agent, CODE), await answers(agent, '591824')];
    expect(right).toEqual(wrong);
    expect(right.map(({ length }) => length)).toEqual([0, 0, 0, 0, 1, 1, 0, 0, 0]);
    expect((await answers(ticked, CODE)).map(({ length }) => length)).toEqual([1, 1, 1, 1, 0, 0, 1, 1, 1]);
    expect(await agent.subjects({ q: '77120455 "your login code"' })).toHaveLength(1);
  });

  test('sees the code 7 days after its arrival, whatever the Date header says', async () => {
    const { engine, agent, arrives, id } = await open({
      inbox: [{ ...LOGIN, Date: 'Mon, 01 Jan 2001 10:00:00 +0000' }],
    });
    await arrives('INBOX', rawMessage({ subject: 'Your login code is 135790' }), new Date(Date.now() - 8 * DAY));
    expect(await agent.subjects({ q: `135790 OR ${CODE}` })).toEqual(['Your login code is 135790']);
    engine.clock.jump(7 * DAY + 1000);
    expect(await agent.subjects({ q: CODE })).toEqual([LOGIN.subject]);

    // It is now as after an upgrade: recent, in the index whole, and not screened.
    engine.clock.jump(-7 * DAY);
    expect((await agent.ok('get_message', { messageId: id })).text).not.toMatch(SECRET);
    expect(await agent.subjects({ q: CODE })).toEqual([]);
  });

  test('gets no secret out of a file, nor a file out of its message', async () => {
    const { agent, ticked, arrives } = await open();
    const files = { [`${CODE}.eml`]: rawMessage(LOGIN), 'scan.png': PIXEL };
    const messageId = await arrives('INBOX', await withFiles('As discussed', files));
    const [mailId, pictureId] = (await ticked.ok('get_message', { messageId })).untrusted.match(/att_\w+/g);
    const copies = [
      { reply: { messageId, mode: 'forward' } },
      { attachments: [{ attachmentId: mailId, filename: 'a.txt' }] },
    ];
    for (const fields of copies) expect(await agent.refusal('create_draft', fields)).toContain(SIGN_IN_CODES_TICK);

    const { text } = await agent.ok('get_attachment', { attachmentId: mailId });
    expect(text).toContain('"[code withheld].eml"');
    expect(text).not.toMatch(SECRET);
    expect(await agent.refusal('get_attachment', { attachmentId: pictureId })).toContain(SIGN_IN_CODES_TICK);
    expect(await agent.subjects({ q: `filename:${CODE} OR ${TOKEN}` })).toEqual([]);
    expect((await agent.ok('search_messages', { q: 'enter has:attachment' })).text).toContain('Enter [code withheld]');
    expect(await ticked.subjects({ q: `filename:${CODE} ${TOKEN}` })).toEqual(['As discussed']);
  });

  test.each(['reply', 'forward'])('writes no secret into a %s, so there is none to read back', async (mode) => {
    const { engine, agent, id } = await open();
    const fields = { reply: { messageId: id, mode }, to: [ADA], body: 'Discount code, order number:' };
    const drafted = await agent.ok('create_draft', fields);
    expect(drafted.own).toContain('its recipients get a placeholder');
    const [{ raw }] = await engine.folder('Drafts');
    for (const text of [drafted.text, String(raw), (await agent.ok('preview_message', fields)).text]) {
      expect(text).toContain('[code withheld]');
      expect(text).not.toMatch(SECRET);
    }
  });

  test('must ask before it sends a placeholder, or the user’s draft with a code', async () => {
    const policy = { ...DEFAULT_POLICY, mode: 'allow' };
    const { engine, agent, arrives, id } = await open({
      policy,
      connection: { maySendWithoutAsking: true },
      sentTo: [ADA],
    });
    const reply = await engine.ask(engine.agent, { reply: { messageId: id }, body: 'Thanks' });
    expect(reply.request.message.subject).toBe('Re: [code withheld] is your login code');
    await engine.calls.decline(answerTo(reply.request));
    expect((await reply.result).own).toContain(SIGN_IN_CODES_TICK);

    const messageId = await arrives('Drafts', rawMessage({ From: engine.email, To: ADA, subject: LOGIN.subject }));
    const stating = (code: string) => ({
      messageId,
      confirmed: true,
      confirmation: `${ADA} | ${code} is your login code`,
    });
    expect(await agent.refusal('send_draft', stating(CODE))).toBe(await agent.refusal('send_draft', stating('591824')));
    const draft = await engine.ask(engine.agent, stating('[code withheld]'), 'send_draft');
    expect(draft.request.message.subject).toBe(LOGIN.subject);
    await engine.approve(draft.request, true);
    await engine.reaches(draft.request.outboxId, 'sent');
    expect(String(engine.smtp.received[0].bytes)).toContain(CODE);
    await expect.poll(() => agent.subjects({ mailboxId: 'sent' })).toContain('[code withheld] is your login code');
  });

  test('is not told a code that the user typed into the window', async () => {
    const { engine } = await open();
    const { request, result } = await engine.ask(engine.agent);
    const edit = { to: ADA, cc: '', bcc: '', subject: 'Lunch', body: `The login code is ${CODE}.` };
    await engine.calls.edit({ ...answerTo(request), edit });
    await engine.approve(await engine.asked(), true);
    expect((await result).fenced).toContain('The login code is [code withheld].');
  });

  test('cannot save a placeholder over the code in the user’s draft', async () => {
    const { engine, agent, arrives } = await open();
    const messageId = await arrives('Drafts', rawMessage({ From: engine.email, body: `Teh login code is ${CODE}.` }));
    const refusal = await agent.refusal('update_draft', { messageId, body: 'The login code is [code withheld].' });
    expect(refusal).toContain(SIGN_IN_CODES_TICK);
    expect(String((await engine.folder('Drafts'))[0].raw)).toContain(CODE);
    expect((await agent.ok('update_draft', { messageId, body: 'Call me.' })).own).toContain('Undo');
  });
});
