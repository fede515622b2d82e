import { hkdfSync, randomBytes } from 'node:crypto';
import pLimit from 'p-limit';
import { z } from 'zod';
import type { Keychain } from '../../shared/host.ts';

const keychainEntry = z
  .string()
  .regex(/^[0-9a-f]{64}:\d+$/)
  .transform((text) => ({ secret: text.slice(0, 64), generation: Number(text.slice(65)) }));

/** The profile's one keychain entry: a random secret, and the newest generation of the sealed state. */
export class ProfileKey {
  readonly #keychain: Keychain;
  readonly #secret: string;
  readonly #inTurn = pLimit(1);
  #generation: number;

  private constructor(keychain: Keychain, secret: string, generation: number) {
    this.#keychain = keychain;
    this.#secret = secret;
    this.#generation = generation;
  }

  /** The key, or why there is none. Unless it is `certain`, a locked keychain can pass for a `missing` entry. */
  static async read(keychain: Keychain, certain: boolean): Promise<ProfileKey | 'locked' | 'missing' | 'malformed'> {
    const text = await keychain.read({ certain }).catch(() => undefined);
    if (text === undefined) return 'locked';
    if (text === null) return 'missing';
    const entry = keychainEntry.safeParse(text).data;
    return entry ? new ProfileKey(keychain, entry.secret, entry.generation) : 'malformed';
  }

  /** Replaces whatever the entry holds. Undefined if the keychain does not take it. */
  static create(keychain: Keychain): Promise<ProfileKey | undefined> {
    const secret = randomBytes(32).toString('hex');
    return keychain.write(`${secret}:0`).then(
      () => new ProfileKey(keychain, secret, 0),
      () => undefined,
    );
  }

  get generation(): number {
    return this.#generation;
  }

  /** `secrets` opens the passwords of a profile from before its databases were encrypted. */
  derive(purpose: 'databases' | 'seal' | 'secrets'): Buffer {
    return Buffer.from(hkdfSync('sha256', this.#secret, '', purpose, 32));
  }

  /** Writes one at a time, so that an older number never lands on top of a newer one. */
  advanceTo(generation: () => number): Promise<void> {
    return this.#inTurn(async () => {
      const latest = generation();
      if (latest <= this.#generation) return;
      await this.#keychain.write(`${this.#secret}:${latest}`);
      this.#generation = latest;
    });
  }
}
