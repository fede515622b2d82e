import type { ReactNode } from 'react';
import { SIGN_IN_CODES_TICK, type Connection } from '../../../shared/connection.ts';
import { SwitchSetting } from '../controls/SwitchSetting.tsx';
import { Group } from '../parts/Group.tsx';
import { updateConnection } from './update-connection.ts';

export function SignInCodesSetting({ connection }: { connection: Connection }): ReactNode {
  return (
    <Group note="While this is off, one-time codes, temporary passwords, and sign-in and reset links are withheld from mail of the last 7 days. Postern can miss one.">
      <SwitchSetting
        label={SIGN_IN_CODES_TICK}
        hint="Whoever reads one can get into the account that it is for."
        value={connection.seesSignInCodes}
        save={(seesSignInCodes) => updateConnection(connection, { seesSignInCodes })}
      />
    </Group>
  );
}
