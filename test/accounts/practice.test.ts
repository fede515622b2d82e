import { readdirSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { attachmentText } from '../../main/mime/attachment-text.ts';
import { parseMessage } from '../../main/mime/parse-message.ts';
import { UnreachableError } from '../../main/providers/mail-server.ts';
import { messageInFile } from '../../main/providers/practice/eml-file.ts';
import { inventMail } from '../../main/providers/practice/invented-mail.ts';
import { openPracticeServer } from '../../main/providers/practice/practice-server.ts';
import { movableClock, scratchVault } from '../support/profile.ts';

const DAY = 86_400_000;
const MESSAGE = 'From: ada@a.invalid\r\nSubject: Grüße\r\n\r\nHello\r\n\r\nFrom now on, tea.\r\n';

function open(vault, clock = movableClock()) {
  const server = openPracticeServer(vault, { id: 'acc_1' }, clock);
  onTestFinished(() => server.disconnect());
  return server;
}

test.each([0, 23])('mail invented at hour %i is recent, never in the future, and names nobody real', async (hour) => {
  const now = new Date(2031, 0, 1, hour, 1).getTime();
  const invented = await inventMail(now);
  const parsed = await Promise.all(invented.map(({ raw }) => parseMessage(raw)));
  for (const { date, from, to, cc, text } of parsed) {
    expect(date).toBeLessThan(now);
    expect(date).toBeGreaterThan(now - 29 * DAY);
    expect(text).not.toBe('');
    for (const { address } of [from, ...to, ...cc]) expect(address).toMatch(/\.invalid$/);
  }
  const ids = parsed.map(({ messageId }) => messageId);
  expect(new Set(ids).size).toBe(ids.length);
  expect(ids).toEqual(expect.arrayContaining(parsed.flatMap(({ references }) => references)));
});

test("the answer to Ada's question can be read from the PDF", async () => {
  const { raw } = (await inventMail(Date.now())).find((message) => message.raw.includes('application/pdf'));
  expect((await attachmentText((await parseMessage(raw)).attachments[0]))?.text).toContain('Total: EUR 13,900');
});

test('the mailbox survives a restart, and is not filled again even when emptied', async () => {
  const vault = scratchVault();
  const first = open(vault);
  const inbox = { path: 'INBOX', ...(await first.folderState('INBOX')) };
  await first.remove(inbox, await first.listUids(inbox));
  const uid = await first.append('INBOX', Buffer.from(MESSAGE), []);
  first.disconnect();

  const later = movableClock();
  later.jump(DAY);
  expect(await open(vault, later).listUids(inbox)).toEqual([uid]);
});

test('a disconnect while it is being filled leaves a whole mailbox for the next command', async () => {
  const server = open(scratchVault());
  const interrupted = server.listFolders();
  server.disconnect();
  await expect(interrupted).rejects.toThrow(UnreachableError);
  expect((await server.folderState('INBOX')).messages).toBeGreaterThan(10);
});

test('an erased mailbox leaves no file, whatever is asked of it later', async () => {
  const vault = scratchVault();
  const server = open(vault);
  await server.listFolders();
  server.erase();
  await expect(server.listFolders()).rejects.toThrow(UnreachableError);
  expect(readdirSync(vault.dir)).toEqual([]);
});

describe('a dropped file', () => {
  test.each([
    ['LF line ends', MESSAGE.replaceAll('\r\n', '\n')],
    ['CR line ends', MESSAGE.replaceAll('\r\n', '\r')],
    ['a byte order mark', `\ufeff${MESSAGE}`],
    ['blank lines first', `\r\n\r\n${MESSAGE}`],
    ["an mbox's first line", `From - Mon Jan  5 10:00:00 2026\r\n${MESSAGE}`],
  ])('with %s gives the same message', (_form, saved) => {
    expect(messageInFile(Buffer.from(saved)).toString()).toBe(MESSAGE);
  });

  test.each([
    ['binary parts', Buffer.concat([Buffer.from(MESSAGE), Buffer.from([0xff, 10, 0, 13, 0xfe])])],
    ['spaces before the colons', Buffer.from('From  : ada@a.invalid\r\n\r\nHello')],
  ])('with %s keeps its bytes', (_form, saved) => {
    expect(messageInFile(saved)).toEqual(saved);
  });

  test.each([
    ['empty', Buffer.from('\n')],
    ['UTF-16', Buffer.from(`\ufeff${MESSAGE}`, 'utf16le')],
    ['mail headers', Buffer.from('Shopping: eggs\n\nFrom: the market')],
    ['several messages', Buffer.from(`From a@a.invalid Mon Jan  5 10:00:00 2026\r\n${MESSAGE}\r\n`.repeat(2))],
    ['25 MB', Buffer.alloc(26 * 1024 * 1024, MESSAGE)],
  ])('is refused with a reason that says "%s"', (reason, saved) => {
    expect(() => messageInFile(saved)).toThrow(reason);
  });
});
