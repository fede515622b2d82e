import { FlaskConical, Mail, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../../common/Badge.tsx';
import { Button } from '../../common/Button.tsx';
import { useOverview } from '../data/overview.ts';
import { navigate } from '../data/route.ts';
import { Group } from '../parts/Group.tsx';
import { LinkRow } from '../parts/LinkRow.tsx';
import { Page } from '../parts/Page.tsx';
import { NoKeychain } from './NoKeychain.tsx';
import { SyncBadge, SyncSummary } from './SyncState.tsx';
import { TryPracticeButton, Welcome } from './Welcome.tsx';

export function AccountsPage(): ReactNode {
  const { accounts, status } = useOverview();
  if (accounts.length === 0) return <Welcome />;

  return (
    <Page
      title="Accounts"
      intro="Postern keeps a copy of each mailbox on this computer, for your agents to search."
      actions={
        !status.keychainProblem && (
          <Button icon={Plus} onClick={() => navigate({ page: 'add-account' })}>
            Add an account
          </Button>
        )
      }
    >
      {status.keychainProblem && <NoKeychain problem={status.keychainProblem} />}
      <Group>
        {accounts.map(({ account, sync }) => (
          <LinkRow
            key={account.id}
            to={{ page: 'account', id: account.id }}
            icon={account.provider === 'practice' ? FlaskConical : Mail}
            title={account.email}
            badges={
              <>
                {account.provider === 'practice' && <Badge>Practice</Badge>}
                {!account.sendEnabled && <Badge>Sending off</Badge>}
                {status.accounts.some(({ id, delayed }) => id === account.id && delayed > 0) && (
                  <Badge tone="warning">Sending delayed</Badge>
                )}
                <SyncBadge sync={sync} />
              </>
            }
          >
            <SyncSummary sync={sync} />
          </LinkRow>
        ))}
      </Group>
      {!accounts.some(({ account }) => account.provider === 'practice') && (
        <div className="spread aside">
          <p className="hint">
            Want to see what an agent does first? The practice mailbox holds invented mail, and sends to nobody.
          </p>
          <TryPracticeButton />
        </div>
      )}
    </Page>
  );
}
