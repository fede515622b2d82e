import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { attachmentText } from '../../main/mime/attachment-text.ts';
import { finalizeMessage } from '../../main/mime/finalize.ts';
import { parseMessage } from '../../main/mime/parse-message.ts';
import cases from '../fixtures/mail-cases/expected.json' with { type: 'json' };

const read = (file: string) => readFileSync(new URL(`../fixtures/mail-cases/${file}`, import.meta.url));
const addresses = (mailboxes: { address: string }[]) => mailboxes.map(({ address }) => address);

describe.each(cases)('$file', ({ file, extra = {}, ...expected }) => {
  test(expected.why, async () => {
    const message = await parseMessage(read(file));

    expect(message.subject).toBe(expected.subject);
    expect(message.from).toEqual({ address: expected.fromAddress, name: expected.fromName ?? '' });
    for (const text of expected.bodyContains) expect(message.text).toContain(text);
    for (const text of expected.bodyLacks) expect(message.text).not.toContain(text);
    expect(message.attachments.map(({ filename }) => filename).sort()).toEqual(expected.attachments.toSorted());

    for (const field of ['to', 'cc', 'bcc'] as const) {
      if (extra[field]) expect(addresses(message[field])).toEqual(extra[field]);
    }
    for (const [name, text] of Object.entries(extra.attachmentText ?? {})) {
      expect((await attachmentText(message.attachments.find(({ filename }) => filename === name)!))?.text).toContain(
        text,
      );
    }
    if (extra.receivedDate) {
      expect(message).toMatchObject({ date: undefined, receivedDate: Date.parse(extra.receivedDate) });
    }
    if (extra.replyGoesTo) expect([message.replyTo[0]?.address ?? message.from?.address]).toEqual(extra.replyGoesTo);
    if (extra.replyReferences) expect([...message.references, message.messageId]).toEqual(extra.replyReferences);
    if (extra.sameAsSubmittedMessageId) expect(message.originalMessageId).toBe(extra.sameAsSubmittedMessageId);
    if (extra.sendEnvelope) {
      const { bytes, to, cc, bcc } = await finalizeMessage(read(file), { date: 0, messageId: '<a@example.com>' });
      expect(addresses([...to, ...cc, ...bcc])).toEqual(extra.sendEnvelope);
      for (const text of extra.sentBytesLack) expect(bytes.toString()).not.toContain(text);
    }
  });
});
