import { hash } from 'node:crypto';
import { ownAddresses } from '../../shared/account.ts';
import { addressKey } from '../../shared/address.ts';
import type { Mail } from '../mail/mail.ts';
import { withoutQuotes } from '../mime/quotes.ts';
import type { AttachmentFile } from '../mime/types.ts';
import type { SealedState } from '../store/sealed-state.ts';
import type { Disclosure } from './disclosure.ts';
import { Exposure } from './exposure.ts';
import { KnownAddresses } from './known-addresses.ts';
import { indexed } from './source.ts';
import { Tracer } from './trace.ts';
import type { Evidence, Finding } from './warnings/evidence.ts';
import { hiddenText } from './warnings/hidden-text.ts';
import { applyRules } from './warnings/rules.ts';

/** Of the text files attached, this many bytes in all are read. */
const MOST_FILE_TEXT = 100_000;

function textOfFiles(files: AttachmentFile[]): string {
  const texts = files.filter(({ contentType }) => /^text\/|^message\/|json$|xml$/.test(contentType));
  const joined = texts.flatMap(({ content }) => [content.subarray(0, MOST_FILE_TEXT), Buffer.from('\n')]);
  return Buffer.concat(joined).subarray(0, MOST_FILE_TEXT).toString();
}

function textsOf(shown: Disclosure, signature: string): Pick<Evidence, 'wholeText' | 'newText'> {
  const { original } = shown;
  const body = shown.body.replaceAll(signature.replaceAll('\r\n', '\n').trim(), '');
  const { links = [], hiddenText: hidden, differingPlainText } = shown.html ?? {};
  const isOriginals = (file: AttachmentFile): boolean =>
    original?.files.some(
      (theirs) => theirs.size === file.content.length && theirs.hash === hash('sha256', file.content),
    ) ?? false;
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

/** What each connection was shown, and what that means for a request. */
export class Provenance {
  readonly known: KnownAddresses;
  readonly exposure: Exposure;
  readonly #mail: Mail;

  constructor(state: SealedState, mail: Mail) {
    this.#mail = mail;
    this.known = new KnownAddresses(state, mail);
    this.exposure = new Exposure(state, mail, this.known);
  }

  /** `writerId` is the connection that asked, if one did. `doubted` are recipients that count as new whatever the local copy says. */
  assess(writerId: string | undefined, disclosure: Disclosure, doubted: string[] = []): Finding[] {
    const [mail, { known, exposure }] = [this.#mail, this];
    const { accountId, original, eventTitle } = disclosure;
    const traced = original && indexed(new Tracer(mail, known).traceOriginal(original));
    const own = mail.accounts.all().flatMap(ownAddresses).map(addressKey);
    const addressBook = known.addressBook(accountId);
    const recipients = disclosure.recipients
      .map(({ name, address }) => ({ name, address: addressKey(address) }))
      .filter(({ address }) => !own.includes(address) && !own.includes(address.replace(/\+[^@]*/, '')));
    // Telling a guest of the user's own event is what an invitation is for, and no leak.
    const read = exposure
      .sourcesFor(disclosure.fromDraft ? undefined : writerId)
      .filter(({ kind, standing, subject }) => kind !== 'event' || standing !== 'own' || subject !== eventTitle);
    const findings = applyRules({
      recipients,
      newRecipients: recipients.filter(
        ({ address }) => !addressBook.has(address) || doubted.map(addressKey).includes(address),
      ),
      ...textsOf(disclosure, mail.accounts.get(accountId)?.signature ?? ''),
      files: disclosure.files,
      original: traced,
      sources: [...(traced ? [traced] : []), ...read],
      ownAddresses: own,
      addressBook,
    });
    if (traced && disclosure.isReply) findings.push(...hiddenText(traced, original));
    return findings.toSorted((a, b) => Number(a.isQuiet ?? false) - Number(b.isQuiet ?? false));
  }
}
