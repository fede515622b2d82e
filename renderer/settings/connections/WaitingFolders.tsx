import type { MouseEvent, ReactNode } from 'react';
import type { Connection } from '../../../shared/connection.ts';
import { Badge } from '../../common/Badge.tsx';
import { Callout } from '../../common/Callout.tsx';
import { countOf } from '../../common/format.ts';
import { useOverview } from '../data/overview.ts';
import { ActionButton } from '../parts/ActionButton.tsx';
import { Group, Row } from '../parts/Group.tsx';
import { setFolderHidden, waitingFolders, type WaitingFolder } from './folder-choices.ts';

export function WaitingBadge({ connection }: { connection: Connection }): ReactNode {
  const { length } = waitingFolders(connection, useOverview().accounts);
  return length > 0 && <Badge tone="warning">{countOf(length, 'folder')} waiting</Badge>;
}

export function WaitingFolders({ connection }: { connection: Connection }): ReactNode {
  const waiting = waitingFolders(connection, useOverview().accounts);
  if (waiting.length === 0) return null;
  const isOne = waiting.length === 1;
  return (
    <>
      <Callout tone="warning">
        <strong>
          {countOf(waiting.length, 'folder')} {isOne ? 'is' : 'are'} waiting for you.
        </strong>{' '}
        A folder that you hid could be back under another name, so this agent cannot see {isOne ? 'it' : 'them'} until
        you decide.
      </Callout>
      <Group>
        {waiting.map((folder) => (
          <WaitingRow key={`${folder.overview.account.id} ${folder.path}`} connection={connection} {...folder} />
        ))}
      </Group>
    </>
  );
}

/** By the second half of a double click, the next folder's row may have moved under the pointer. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}

function WaitingRow({
  connection,
  overview,
  path,
  delimiter,
  hasKnownName,
}: WaitingFolder & { connection: Connection }): ReactNode {
  const name = delimiter ? path.replaceAll(delimiter, ' › ') : path;
  const news = hasKnownName ? 'May not be the folder that had this name before' : 'New or renamed';
  return (
    <Row
      label={<bdi>{name}</bdi>}
      hint={
        <>
          {news} · <bdi>{overview.account.email}</bdi>
        </>
      }
    >
      <div className="buttons" onClickCapture={ignoreSecondClick}>
        <ActionButton
          aria-label={`Keep hidden: ${name}`}
          action={() => setFolderHidden(connection, overview, path, true)}
        >
          Keep hidden
        </ActionButton>
        <ActionButton aria-label={`Show: ${name}`} action={() => setFolderHidden(connection, overview, path, false)}>
          Show
        </ActionButton>
      </div>
    </Row>
  );
}
