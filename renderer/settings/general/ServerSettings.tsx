import type { ReactNode } from 'react';
import { rules as rulesSchema } from '../../../shared/policy.ts';
import { DEFAULT_PORT } from '../../../shared/status.ts';
import { Callout } from '../../common/Callout.tsx';
import { ListSetting } from '../controls/ListSetting.tsx';
import { NumberSetting } from '../controls/NumberSetting.tsx';
import { entriesOf } from '../controls/typed-values.ts';
import { api } from '../data/api.ts';
import { useOverview } from '../data/overview.ts';
import { change } from '../data/query.ts';
import { ActionButton } from '../parts/ActionButton.tsx';
import { Copyable } from '../parts/Copyable.tsx';
import { Group } from '../parts/Group.tsx';

export function ServerSettings({ port }: { port: number | undefined }): ReactNode {
  const { status, rules } = useOverview();
  const listenOn = (chosen: number): Promise<unknown> => change(api.updatePreferences({ port: chosen }));

  return (
    <Group
      title="Where agents connect"
      note="Postern answers only programs on this computer, and only with a connection’s token."
    >
      <div className="row">
        {'url' in status.server ? (
          <Copyable name="address" text={status.server.url} />
        ) : (
          <Callout tone="danger" role="alert">
            <div className="spread">
              <p>{status.server.problem}</p>
              <ActionButton action={() => listenOn(port ?? DEFAULT_PORT)}>
                {port ? 'Try again' : `Use port ${DEFAULT_PORT}`}
              </ActionButton>
            </div>
          </Callout>
        )}
      </div>
      <NumberSetting
        label="Port"
        hint="If you change it, give each agent the new address."
        min={1024}
        max={65_535}
        value={port}
        save={listenOn}
      />
      <ListSetting
        label="Allowed browser origins"
        hint="Web pages are refused unless you list them here. Only a client that runs in a browser needs this."
        placeholder="http://localhost:6274"
        value={rules.allowedOrigins}
        parse={(text) => rulesSchema.shape.allowedOrigins.safeParse(entriesOf(text))}
        save={(allowedOrigins) => change(api.updateRules({ allowedOrigins }))}
      />
      <ListSetting
        label="Allowed webhook addresses"
        hint="Agents may have the ids of new mail and sends posted to these addresses, never any text. With none, webhooks are off."
        placeholder="https://hooks.example.com/mine"
        value={rules.webhookAddresses}
        parse={(text) => rulesSchema.shape.webhookAddresses.safeParse(entriesOf(text))}
        save={(webhookAddresses) => change(api.updateRules({ webhookAddresses }))}
      />
    </Group>
  );
}
