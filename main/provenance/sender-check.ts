import { addressKey } from '../../shared/address.ts';
import { parseId } from '../../shared/ids.ts';
import { readHeaders } from '../mail/edits/on-server.ts';
import { homeOf, userVisibility } from '../mail/edits/places.ts';
import type { Mail } from '../mail/mail.ts';
import { visibleMessage } from '../mail/read/messages.ts';
import type { KnownAddresses } from './known-addresses.ts';
import type { Source } from './source.ts';

/** Past this, asking the user is quicker than asking the server. */
const MOST_SENDERS = 25;

/**
 * Asks the server whether mail that passed for a known sender's really is. The local copy said so, but that is a file
 * that an agent could edit.
 */
export class SenderCheck {
  readonly #mail: Mail;
  readonly #known: KnownAddresses;
  readonly #confirmed = new WeakSet<Source>();

  constructor(mail: Mail, known: KnownAddresses) {
    this.#mail = mail;
    this.#known = known;
  }

  isConfirmed(source: Source): boolean {
    return source.kind === 'draft' || this.#confirmed.has(source);
  }

  /** What the server denies, no longer has or does not answer for stays unconfirmed. */
  async confirm(sources: Source[]): Promise<void> {
    const open = sources.filter((source) => !this.isConfirmed(source));
    const bySender = Map.groupBy(open, ({ accountId, from }) => `${accountId} ${addressKey(from.address)}`);
    if (bySender.size > MOST_SENDERS) return;
    for (const theirs of bySender.values()) {
      if (!(await this.#holds(theirs).catch(() => false))) return;
      for (const source of theirs) this.#confirmed.add(source);
    }
  }

  /** Takes the sources of one sender in one account. */
  async #holds(sources: Source[]): Promise<boolean> {
    const mail = this.#mail;
    const [first] = sources;
    const account = first && mail.accounts.get(first.accountId);
    if (!account) return false;
    const sender = addressKey(first.from.address);
    if (first.standing !== 'own' && !(await this.#known.isKnown(account, sender))) return false;

    const ids = new Set(sources.flatMap(({ kind, id }) => (kind === 'mail' ? id : [])));
    const visibility = userVisibility(mail);
    const homes = [...ids].flatMap((id) => visibleMessage(visibility, parseId(id, 'msg')) ?? []).map(homeOf);
    let genuine = 0;
    for (const [mailbox, inFolder] of Map.groupBy(homes, (home) => home.mailbox)) {
      const headers = await readHeaders(
        mail,
        account.id,
        mailbox,
        inFolder.map(({ uid }) => uid),
      );
      genuine += headers.filter(
        ({ from, dmarc }) => addressKey(from?.address ?? '') === sender && (dmarc ?? 'pass') === 'pass',
      ).length;
    }
    return genuine === ids.size;
  }
}
