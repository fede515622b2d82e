import { z } from 'zod';
import type { Account } from '../../shared/account.ts';
import { addressKey } from '../../shared/address.ts';
import type { Mail } from '../mail/mail.ts';
import { Correspondents, type AddressBook } from '../mail/sent/correspondents.ts';
import { serverShowsSentTo } from '../mail/sent/sent-to.ts';
import type { Records, SealedState } from '../store/sealed-state.ts';

/** An address is known if it is in To, Cc or Bcc of the account's sent mail, sends that nobody was asked about aside. */
export class KnownAddresses {
  readonly #mail: Mail;
  readonly #unaskedMessageIds: Records<string>;
  readonly #correspondents: Correspondents;

  constructor(state: SealedState, mail: Mail) {
    this.#mail = mail;
    this.#unaskedMessageIds = state.records('unasked', z.string());
    this.#correspondents = new Correspondents(mail, (id) => !this.#unaskedMessageIds.get(id));
  }

  addressBook(accountId: string): AddressBook {
    return this.#correspondents.of(accountId);
  }

  /** By the local copy: quick, and good enough for a mark in the window. */
  seemsKnown(accountId: string, address: string): boolean {
    return this.addressBook(accountId).has(addressKey(address));
  }

  /** By the server, because the local copy is a file that an agent could edit. Unknown if the server does not answer. */
  isKnown(account: Account, address: string): Promise<boolean> {
    return serverShowsSentTo(this.#mail, account, address, new Set(this.#unaskedMessageIds.all())).catch(() => false);
  }

  discount(messageId: string): void {
    this.#unaskedMessageIds.put(messageId, messageId);
  }
}
