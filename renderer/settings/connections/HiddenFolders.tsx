import type { ReactNode } from 'react';
import type { AccountOverview } from '../../../shared/calls/accounts.ts';
import type { Connection } from '../../../shared/connection.ts';
import { limitFor } from '../../../shared/folder-limit.ts';
import { Badge } from '../../common/Badge.tsx';
import { countOf } from '../../common/format.ts';
import { CheckSetting } from '../controls/CheckSetting.tsx';
import { setFolderHidden, waitingFolders } from './folder-choices.ts';
import { folderTree } from './folder-tree.ts';

const INDENT = 23;

export function HiddenFolders({
  connection,
  overview,
}: {
  connection: Connection;
  overview: AccountOverview;
}): ReactNode {
  const { email } = overview.account;
  const hidden = limitFor(connection.folderLimits, email)?.hidden ?? [];
  const waiting = waitingFolders(connection, [overview]).map(({ path }) => path);
  const tree = folderTree(overview.folders, hidden);
  const counts = [
    hidden.length > 0 ? `${countOf(hidden.length, 'folder')} hidden` : [],
    waiting.length > 0 ? `${waiting.length} waiting` : [],
  ].flat();

  return (
    <details>
      <summary className="row">
        <span className="label">Hide folders of {email}</span>
        <span className="muted">{counts.join(', ') || 'None hidden'}</span>
      </summary>
      <fieldset className="ticks" aria-label={`Hidden folders of ${email}`}>
        {tree.length === 0 && <p className="muted">The folders appear once the account has started to sync.</p>}
        {tree.map(({ path, name, parents, isGone }) => {
          const inherited = parents.some((parent) => hidden.includes(parent));
          return (
            <div key={path} className="folder" title={path} style={{ paddingInlineStart: parents.length * INDENT }}>
              <CheckSetting
                label={name}
                value={inherited || hidden.includes(path) || waiting.includes(path)}
                disabled={inherited}
                save={(hide) => setFolderHidden(connection, overview, path, hide)}
              />
              {waiting.includes(path) && <Badge tone="warning">Waiting</Badge>}
              {isGone && overview.folders.length > 0 && <span className="hint">No folder has this name now</span>}
            </div>
          );
        })}
      </fieldset>
    </details>
  );
}
