import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { WaitingRequest } from '../../../shared/confirmation.ts';
import { Button } from '../../common/Button.tsx';
import { Failure } from '../../common/Failure.tsx';
import { countOf } from '../../common/format.ts';
import { useAction } from '../../common/use-action.ts';
import { engine } from '../engine.ts';
import { ignoreRepeatedClick } from '../stray-clicks.ts';
import { RequestRow } from './RequestRow.tsx';
import './queue.css';

interface Props {
  queue: WaitingRequest[];
  shownId: string | undefined;
  onChoose(): void;
}

/** A tick is for one version of one request: it passes neither to an edit nor to a request that comes later. */
const tickOf = ({ outboxId, digest }: WaitingRequest): string => `${outboxId} ${digest}`;

/** Every waiting request. It can choose one and decline several, but approves none. */
export function RequestList({ queue, shownId, onChoose }: Props): ReactNode {
  const rows = useRef<HTMLTableSectionElement>(null);
  const [ticks, setTicks] = useState<string[]>([]);
  const declining = useAction();
  const ticked = queue.filter((request) => ticks.includes(tickOf(request)));

  // An answer takes its button away, and the focus with it. It goes to the next row, where no key decides anything.
  useEffect(() => {
    const row = rows.current?.querySelector<HTMLElement>('[aria-selected=true]');
    row?.scrollIntoView({ block: 'nearest' });
    if (document.activeElement === document.body) row?.focus();
  }, [shownId, ticked.length]);

  function choose(index: number): void {
    const request = queue[index];
    if (!request) return;
    rows.current?.rows[index]?.focus();
    void engine.select({ outboxId: request.outboxId }).then(onChoose);
  }

  function toggle(request: WaitingRequest): void {
    const tick = tickOf(request);
    setTicks(ticks.includes(tick) ? ticks.filter((other) => other !== tick) : [...ticks, tick]);
  }

  function onKeyDown(event: KeyboardEvent, request: WaitingRequest, index: number): void {
    const next = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: queue.length - 1 }[event.key];
    if (next === undefined && event.key !== ' ') return;
    event.preventDefault();
    if (next !== undefined) choose(next);
    else if (!event.repeat) toggle(request);
  }

  async function declineTicked(): Promise<void> {
    const answer = await engine.declineSeveral({
      requests: ticked.map(({ outboxId, digest }) => ({ outboxId, digest })),
    });
    if (!answer.ok) throw new Error(answer.error.message);
  }

  return (
    <nav className="queue" aria-labelledby="queue-title">
      <header>
        <input
          type="checkbox"
          aria-label="Tick all"
          title="Tick all"
          checked={ticked.length === queue.length}
          onChange={({ target }) => setTicks(target.checked ? queue.map(tickOf) : [])}
        />
        <h2 id="queue-title" aria-live="polite">
          {queue.length} waiting
        </h2>
      </header>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-to-interactive-role -- ARIA allows a table to be a grid. */}
      <table role="grid" aria-labelledby="queue-title">
        <tbody ref={rows}>
          {queue.map((request, index) => (
            <RequestRow
              key={request.outboxId}
              request={request}
              shown={request.outboxId === shownId}
              ticked={ticked.includes(request)}
              onChoose={() => choose(index)}
              onToggle={() => toggle(request)}
              onKeyDown={(event) => onKeyDown(event, request, index)}
            />
          ))}
        </tbody>
      </table>
      <footer onClickCapture={ignoreRepeatedClick}>
        <Failure message={declining.error} />
        {ticked.length > 0 ? (
          <Button variant="danger" onClick={() => declining.run(declineTicked)}>
            Decline {countOf(ticked.length, 'ticked request')}
          </Button>
        ) : (
          <p className="keys">
            <span>
              <kbd>↑</kbd> <kbd>↓</kbd> chooses
            </span>
            <span>
              <kbd>Space</kbd> ticks
            </span>
            <span>
              <kbd>→</kbd> goes to Send
            </span>
            <span>
              <kbd>Esc</kbd> closes for now
            </span>
          </p>
        )}
      </footer>
    </nav>
  );
}
