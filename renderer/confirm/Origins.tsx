import { MailSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Warning } from '../../shared/confirmation.ts';
import { Button } from '../common/Button.tsx';
import { countOf } from '../common/format.ts';
import { InertText } from './InertText.tsx';
import { ScrollArea } from './ScrollArea.tsx';

interface Props {
  origins: Warning[];
  onOpenSource(index: number): void;
}

/** Says where something came from without raising an alarm. */
export function Origins({ origins, onOpenSource }: Props): ReactNode {
  if (origins.length === 0) return null;
  return (
    <div className="origins">
      <ScrollArea label="Where it came from" describe={(hidden) => countOf(hidden.length, 'more source')}>
        {origins.map(({ text }, index) => (
          <div key={index} className="origin" data-counted>
            <MailSearch aria-hidden />
            <p>
              <InertText text={text} />
            </p>
            <Button onClick={() => onOpenSource(index)}>Show source</Button>
          </div>
        ))}
      </ScrollArea>
    </div>
  );
}
