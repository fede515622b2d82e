import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Preferences } from '../../shared/calls/desktop.ts';
import { replaceFile } from './clients/replace-file.ts';
import { savedPort } from './saved-port.ts';
import { setStartAtLogin, startsAtLogin } from './start-at-login.ts';

/** Start at login is not stored: the system knows it, and the user can change it there too. */
export class PreferenceStore {
  readonly #file: string;

  constructor(profileDir: string) {
    this.#file = join(profileDir, 'preferences.json');
  }

  get port(): number | undefined {
    return savedPort(this.#file);
  }

  read(): Preferences {
    return { port: this.port, startAtLogin: startsAtLogin() };
  }

  update({ port, startAtLogin }: Partial<Preferences>): void {
    if (port !== undefined)
      replaceFile(this.#file, `${JSON.stringify({ port })}\n`, statSync(this.#file, { throwIfNoEntry: false }));
    if (startAtLogin !== undefined) setStartAtLogin(startAtLogin);
  }
}
