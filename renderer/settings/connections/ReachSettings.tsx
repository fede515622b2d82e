import type { ReactNode } from 'react';
import { addressKey } from '../../../shared/address.ts';
import { reachesAccount, type Connection } from '../../../shared/connection.ts';
import { CheckSetting } from '../controls/CheckSetting.tsx';
import { SwitchSetting } from '../controls/SwitchSetting.tsx';
import { useOverview } from '../data/overview.ts';
import { Group } from '../parts/Group.tsx';
import { HiddenFolders } from './HiddenFolders.tsx';
import { toggled, updateConnection } from './update-connection.ts';

export function ReachSettings({ connection }: { connection: Connection }): ReactNode {
  const { accounts } = useOverview();
  const { accountAddresses } = connection;
  const emails = new Map(accounts.map(({ account }) => [addressKey(account.email), account.email]));
  const everyAddress = [...emails.keys()];
  const choices = [...new Set([...everyAddress, ...(accountAddresses ?? [])])];

  return (
    <Group
      title="What it sees"
      note="To this agent, whatever it cannot see does not exist. Hiding a folder also hides the folders inside it, and makes new or renamed folders wait for you."
    >
      <SwitchSetting
        label="All accounts"
        hint="Including any that you add later."
        value={accountAddresses === null}
        save={(all) => updateConnection(connection, { accountAddresses: all ? null : everyAddress })}
      />
      {accountAddresses && choices.length > 0 && (
        <fieldset className="row ticks" aria-label="Accounts that it sees">
          {choices.map((address) => (
            <CheckSetting
              key={address}
              label={emails.get(address) ?? `${address}, if you add it again`}
              value={accountAddresses.includes(address)}
              save={(seen) =>
                updateConnection(connection, (stored) => ({
                  accountAddresses: toggled(stored.accountAddresses ?? everyAddress, address, seen),
                }))
              }
            />
          ))}
        </fieldset>
      )}
      {accounts
        .filter(({ account }) => reachesAccount(connection, account.email))
        .map((overview) => (
          <HiddenFolders key={overview.account.id} connection={connection} overview={overview} />
        ))}
    </Group>
  );
}
