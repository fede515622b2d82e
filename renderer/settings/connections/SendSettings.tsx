import type { ReactNode } from 'react';
import type { Connection } from '../../../shared/connection.ts';
import type { ConnectionPolicy } from '../../../shared/policy.ts';
import { NumberSetting } from '../controls/NumberSetting.tsx';
import { SelectSetting } from '../controls/Select.tsx';
import { SwitchSetting } from '../controls/SwitchSetting.tsx';
import { useOverview } from '../data/overview.ts';
import { Group } from '../parts/Group.tsx';
import { DAILY_RANGE, MODE_NAMES, RECIPIENT_RANGE } from '../policy/choices.ts';
import { RecipientRules } from '../policy/RecipientRules.tsx';
import { updateConnection } from './update-connection.ts';

export function SendSettings({ connection }: { connection: Connection }): ReactNode {
  const { mode } = useOverview().rules.policy;
  return (
    <Group title="When it asks to send">
      <SwitchSetting
        label="Muted"
        hint="Its requests are refused, and you are not asked."
        value={connection.muted}
        save={(muted) => updateConnection(connection, { muted })}
      />
      <NumberSetting
        label="It waits for your answer"
        hint="Then it carries on, and its request keeps waiting. It does not wait while you are away or under Do not disturb."
        unit="seconds"
        min={1}
        max={1800}
        value={connection.waitSeconds}
        save={(waitSeconds) => updateConnection(connection, { waitSeconds })}
      />
      <SwitchSetting
        label="May send without asking"
        hint={
          mode === 'allow'
            ? 'Its mail can leave without your seeing it. You are still asked in the cases listed under Policy.'
            : `Has no effect unless you also choose “${MODE_NAMES.allow}” under Policy.`
        }
        value={connection.maySendWithoutAsking}
        save={(maySendWithoutAsking) => updateConnection(connection, { maySendWithoutAsking })}
      />
    </Group>
  );
}

export function OwnPolicy({ connection }: { connection: Connection }): ReactNode {
  const app = useOverview().rules.policy;
  const own = connection.policy;
  const save = (patch: ConnectionPolicy): Promise<void> =>
    updateConnection(connection, ({ policy }) => ({ policy: { ...policy, ...patch } }));

  return (
    <Group
      title="Stricter rules for this connection"
      note="These apply on top of Policy. Where the two differ, the stricter one counts."
    >
      <SelectSetting<ConnectionPolicy['mode']>
        label="Sending"
        options={[
          [undefined, 'As in Policy'],
          ['confirm', MODE_NAMES.confirm],
          ['drafts_only', MODE_NAMES.drafts_only],
        ]}
        value={own.mode === 'allow' ? undefined : own.mode}
        save={(mode) => save({ mode })}
      />
      <RecipientRules policy={own} inherited={app} save={save} />
      <NumberSetting
        label="Recipients of one message"
        hint={`Policy allows ${app.maxRecipients}.`}
        {...RECIPIENT_RANGE}
        value={own.maxRecipients}
        save={(maxRecipients) => save({ maxRecipients })}
        empty={{ means: 'As in Policy', save: () => save({ maxRecipients: undefined }) }}
      />
      <NumberSetting
        label="Messages a day"
        hint={`Policy allows ${app.dailySendLimit ?? 'any number'}.`}
        {...DAILY_RANGE}
        value={own.dailySendLimit}
        save={(dailySendLimit) => save({ dailySendLimit })}
        empty={{ means: 'As in Policy', save: () => save({ dailySendLimit: undefined }) }}
      />
    </Group>
  );
}
