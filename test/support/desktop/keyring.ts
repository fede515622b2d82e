import { execFile } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { promisify } from 'node:util';

/** A profile's entry in the keyring of a throwaway desktop. */
export function keyringEntry(env: NodeJS.ProcessEnv, profileDir: string) {
  const entry = ['service', 'Postern', 'account', realpathSync(profileDir)];
  const secretTool = (...args: string[]) => promisify(execFile)('secret-tool', [...args, ...entry], { env });
  return {
    read: () =>
      secretTool('lookup').then(
        ({ stdout }) => stdout,
        () => null,
      ),
    clear: () => secretTool('clear'),
    async write(secret: string) {
      const storing = secretTool('store', '--label=Postern', 'xdg:schema', 'org.freedesktop.Secret.Generic');
      storing.child.stdin!.end(secret);
      await storing;
    },
  };
}
