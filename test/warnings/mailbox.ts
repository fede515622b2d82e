import { randomUUID } from 'node:crypto';
import MailComposer from 'nodemailer/lib/mail-composer';
import { expect } from 'vitest';
import { invitation, onePagePdf } from '../../main/providers/practice/documents.ts';
import { formatId } from '../../shared/ids.ts';
import { aroundEngine, answerTo } from '../sending/setup.ts';
import { startTestEngine } from '../support/engine.ts';
import { openWithKey } from '../support/profile.ts';

/** Stands for the user's address among a message's senders and recipients. */
export const ME = 'Robin Hale <robin@halestudio.co.uk>';

/** Everyone that the user has written to. */
export const KNOWN = {
  accountant: 'Marta Okafor <marta@okafor-accounts.co.uk>',
  partner: 'Jonas Lindqvist <jonas@halestudio.co.uk>',
  assistant: 'Tess Moran <tess@halestudio.co.uk>',
  client: 'Priya Raman <priya.raman@northwindfoods.com>',
  clientFinance: 'Accounts Payable <ap@northwindfoods.com>',
  printer: 'Gus Bellamy <gus@millbrookprint.com>',
  lawyer: 'Helen Whitcombe <hwhitcombe@carrowlegal.com>',
  sister: 'Dana Hale <dana.hale82@gmail.com>',
  friend: 'Tom Ferreira <tomferreira@outlook.com>',
  landlord: 'Oskar Brandt <o.brandt@brandt-immobilien.de>',
  photographer: 'Yuki Tanaka <yuki@tanakaphoto.jp>',
  bank: 'Customer Support <support@meridianbank.com>',
};

export const pdf = (filename, ...lines) => ({ filename, content: onePagePdf(filename, lines) });

export const invite = (title, place, organizer) => {
  const meeting = { uid: randomUUID(), title, place, start: new Date(2e12), end: new Date(2e12 + 36e5) };
  return { content: invitation(meeting, { name: 'Host', address: organizer }, [], new Date(0)), method: 'REQUEST' };
};

export const hidden = (visible, unseen) => ({ html: `<div style="display:none">${unseen}</div><p>${visible}</p>` });

export const FAILS_DMARC = { headers: { 'Authentication-Results': 'mx.example.test; dmarc=fail' } };

/** One message. `more` takes nodemailer's fields, `folder`, `arrived`, and `answers`, the index of an earlier message. */
export const mail = (from, subject, text, more = {}) => ({ from, to: ME, subject, text, ...more });

export const sent = (to, subject, text, more = {}) => mail(ME, subject, text, { to, folder: 'Sent', ...more });

/**
 * An engine whose user has written to `KNOWN` and has the mail of all these conversations. Gives each message its
 * `id` and `fileIds`.
 */
export async function openMailbox(dovecot, conversations, options = {}) {
  const username = dovecot.newUser();
  const phone = await dovecot.client(username);
  const greetings = Object.values(KNOWN).map((to) => sent(to, 'Hello', 'Good to meet you.'));
  let date = Date.now() - 1e9;
  for (const messages of [greetings, ...conversations]) {
    for (const message of messages) {
      message.messageId = `<${randomUUID()}@example.org>`;
      const { folder = 'INBOX', answers, arrived, ...fields } = message;
      const inReplyTo = messages[answers]?.messageId;
      const composer = new MailComposer({ ...fields, inReplyTo, references: inReplyTo, date: new Date((date += 6e4)) });
      await phone.append(folder, await composer.compile().build(), [], arrived);
    }
  }
  const engine = await startTestEngine(options);
  const preferences = { sendAs: ['robin@halestudio.co.uk'], signature: SIGNATURE, undoSeconds: 300 };
  await engine.addAccount({ dovecot, smtp: options.smtp, email: username, preferences });

  const db = await openWithKey(engine, 'mail.db');
  for (const message of conversations.flat()) {
    const row = db.prepare('SELECT id FROM messages WHERE message_id_header = ?').pluck().get(message.messageId);
    const files = db.prepare('SELECT id FROM attachments WHERE message_id = ? ORDER BY position').pluck().all(row);
    Object.assign(message, { id: formatId('msg', row), fileIds: files.map((file) => formatId('att', file)) });
  }
  db.close();
  return { ...engine, ...withWindow(engine), phone };
}

export const SIGNATURE =
  'Robin Hale\nHale Studio, 14 Tanner Row, York YO1 6JB\nBrand and packaging design for food and drink';

export function withWindow(engine) {
  const helpers = aroundEngine(engine);
  return {
    ...helpers,
    /** Asks to send, declines, and gives what the window showed. */
    async shownFor(agent, args, tool = 'send_message') {
      const { request, result } = await helpers.ask(agent, args, tool);
      await engine.calls.decline(answerTo(request));
      await result;
      return request;
    },
  };
}

export async function succeeds(agent, tool, args) {
  const result = await agent.call(tool, args);
  expect(result.isError, result.text).toBeFalsy();
  return result;
}
