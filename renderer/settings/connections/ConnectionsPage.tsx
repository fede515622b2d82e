import { Plug, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../../common/Badge.tsx';
import { Button } from '../../common/Button.tsx';
import { useOverview } from '../data/overview.ts';
import { navigate } from '../data/route.ts';
import { Empty } from '../parts/Empty.tsx';
import { Group } from '../parts/Group.tsx';
import { LinkRow } from '../parts/LinkRow.tsx';
import { Page } from '../parts/Page.tsx';
import { ConnectionBadges, LastUsed } from './ConnectionState.tsx';
import { OAuthSettings } from './oauth/OAuthSettings.tsx';
import { describeReach, describeScopes } from './permissions.ts';
import { WaitingBadge } from './WaitingFolders.tsx';

export function ConnectionsPage(): ReactNode {
  const { connections } = useOverview();
  return (
    <Page
      title="Connections"
      intro="Give each agent its own connection, so that you can limit or revoke it alone."
      actions={
        <Button
          variant={connections.length === 0 ? 'primary' : undefined}
          icon={Plus}
          onClick={() => navigate({ page: 'add-connection' })}
        >
          New connection
        </Button>
      }
    >
      {connections.length === 0 ? (
        <Empty icon={Plug} title="No connections yet">
          No agent can reach your mail until you create one.
        </Empty>
      ) : (
        <Group>
          {connections.map((connection) => (
            <LinkRow
              key={connection.id}
              to={{ page: 'connection', id: connection.id }}
              icon={Plug}
              title={connection.name}
              badges={
                <>
                  <WaitingBadge connection={connection} />
                  <ConnectionBadges connection={connection} />
                  <Badge tone={connection.scopes.includes('send') ? 'accent' : 'neutral'}>
                    {describeScopes(connection.scopes)}
                  </Badge>
                </>
              }
            >
              {describeReach(connection)} · <LastUsed connection={connection} />
            </LinkRow>
          ))}
        </Group>
      )}
      <OAuthSettings />
    </Page>
  );
}
