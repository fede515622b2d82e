import { ownAddresses } from '../../../shared/account.ts';
import { addressKey } from '../../../shared/address.ts';
import type { AttachmentFile } from '../../mime/types.ts';
import { withoutQuotes } from '../../mime/quotes.ts';
import type { Sending } from '../context.ts';
import type { FrozenMessage } from '../freeze.ts';
import type { Evidence, Finding } from './evidence.ts';
import { hiddenText } from './hidden-text.ts';
import { applyRules } from './rules.ts';
import { indexed } from './source.ts';
import { Tracer } from './trace.ts';

/** Of the text files attached, this many bytes in all are read. */
const MOST_FILE_TEXT = 100_000;

function textOfFiles(files: AttachmentFile[]): string {
  const texts = files.filter(({ contentType }) => /^text\/|^message\/|json$|xml$/.test(contentType));
  const joined = texts.flatMap(({ content }) => [content.subarray(0, MOST_FILE_TEXT), Buffer.from('\n')]);
  return Buffer.concat(joined).subarray(0, MOST_FILE_TEXT).toString();
}

function textsOf({ shown, original }: FrozenMessage, signature: string): Pick<Evidence, 'wholeText' | 'newText'> {
  const body = shown.body.replaceAll(signature.replaceAll('\r\n', '\n').trim(), '');
  const { links = [], hiddenText: hidden, differingPlainText } = shown.html ?? {};
  const isOriginals = (file: AttachmentFile): boolean =>
    original?.attachments.some(({ content }) => Buffer.compare(content, file.content) === 0) ?? false;
  const addedLinks = links.map(({ target }) => target).filter((target) => !original?.text.includes(target));
  return {
    wholeText: [shown.subject, body, hidden, differingPlainText, ...addedLinks, textOfFiles(shown.files)].join('\n'),
    newText: [
      original && shown.subject.endsWith(original.subject) ? '' : shown.subject,
      original ? withoutQuotes(body, [original.text]) : body,
      ...addedLinks,
      textOfFiles(shown.files.filter((file) => !isOriginals(file))),
    ].join('\n'),
  };
}

/**
 * `writerId` is the connection that asked; a draft may have been written by any. `doubted` are recipients that count as
 * new whatever the local copy says.
 */
export function warningsAbout(
  { mail, known, exposure }: Sending,
  message: FrozenMessage,
  writerId?: string,
  doubted: string[] = [],
): Finding[] {
  const { frozen, shown, original, event } = message;
  const traced = original && indexed(new Tracer(mail, known).traceOriginal(original));
  const own = mail.accounts.all().flatMap(ownAddresses).map(addressKey);
  const addressBook = known.addressBook(frozen.accountId);
  const recipients = frozen.recipients
    .map(({ name, address }) => ({ name, address: addressKey(address) }))
    .filter(({ address }) => !own.includes(address) && !own.includes(address.replace(/\+[^@]*/, '')));
  // Telling a guest of the user's own event is what an invitation is for, and no leak.
  const read = exposure
    .sourcesFor(frozen.draft ? undefined : writerId)
    .filter(({ kind, standing, subject }) => kind !== 'event' || standing !== 'own' || subject !== event?.title);
  const findings = applyRules({
    recipients,
    newRecipients: recipients.filter(
      ({ address }) => !addressBook.has(address) || doubted.map(addressKey).includes(address),
    ),
    ...textsOf(message, mail.accounts.get(frozen.accountId)?.signature ?? ''),
    files: shown.files,
    original: traced,
    sources: [...(traced ? [traced] : []), ...read],
    ownAddresses: own,
    addressBook,
  });
  if (traced && frozen.answers) findings.push(...hiddenText(traced, original));
  return findings.toSorted((a, b) => Number(a.isQuiet ?? false) - Number(b.isQuiet ?? false));
}
