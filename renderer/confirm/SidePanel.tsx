import { X } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Answer } from '../../shared/calls/call.ts';
import type { AttachmentPreview, ConfirmationRequest, WarningSource } from '../../shared/confirmation.ts';
import { Button } from '../common/Button.tsx';
import { Callout } from '../common/Callout.tsx';
import { formatSize } from '../common/format.ts';
import { engine } from './engine.ts';
import { InertText } from './InertText.tsx';
import { LongText } from './LongText.tsx';
import { ScrollArea } from './ScrollArea.tsx';
import { Source } from './Source.tsx';

export interface SideTopic {
  kind: 'attachment' | 'source';
  index: number;
}

interface Props {
  request: ConfirmationRequest;
  topic: SideTopic;
  onClose(): void;
}

/** An attachment, or the mail behind a warning or a mark, beside the message. */
export function SidePanel({ request, topic: { kind, index }, onClose }: Props): ReactNode {
  const closeButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    closeButton.current?.focus();
    void engine.setSidePanel({ open: true });
    return () => {
      void engine.setSidePanel({ open: false });
      opener?.focus();
    };
  }, []);

  const attachment = kind === 'attachment' ? request.message.attachments[index] : undefined;
  return (
    <aside className="side-panel" aria-labelledby="side-title">
      <header>
        <div>
          <h2 id="side-title">{attachment ? 'Attachment' : 'Where this came from'}</h2>
          <p className="muted">{attachment ? formatSize(attachment.size) : 'Shown as plain text'}</p>
        </div>
        <Button ref={closeButton} variant="quiet" icon={X} aria-label="Close the panel" onClick={onClose} />
      </header>
      <ScrollArea key={`${kind} ${index}`} label={attachment ? 'Preview' : 'Source'} describe={() => 'More'}>
        {attachment ? (
          <>
            <h3>
              <InertText text={attachment.filename} />
            </h3>
            <p className="muted">
              <InertText text={attachment.contentType} />
            </p>
            <Fetched call={engine.previewAttachment} request={request} index={index} show={showPreview} />
          </>
        ) : (
          <Fetched call={engine.readWarningSource} request={request} index={index} show={showSource} />
        )}
      </ScrollArea>
    </aside>
  );
}

interface FetchedProps<Value> {
  call(input: { outboxId: string; digest: string; index: number }): Promise<Answer<Value>>;
  request: ConfirmationRequest;
  index: number;
  show(value: Value): ReactNode;
}

function Fetched<Value>({ call, request: { outboxId, digest }, index, show }: FetchedProps<Value>): ReactNode {
  const [answer, setAnswer] = useState<Answer<Value>>();
  useEffect(() => void call({ outboxId, digest, index }).then(setAnswer), [call, outboxId, digest, index]);
  if (!answer) return <p className="reading muted">Opening…</p>;
  return answer.ok ? show(answer.value) : <Callout tone="danger">{answer.error.message}</Callout>;
}

function showPreview(preview: AttachmentPreview): ReactNode {
  if (preview.kind === 'none') return <Callout>{preview.reason}</Callout>;
  if (preview.kind === 'image') return <img src={preview.dataUrl} alt="The attachment" />;
  return (
    <>
      {preview.truncated && <Callout>Only the beginning is shown. The whole file would be sent.</Callout>}
      <LongText text={preview.text} />
    </>
  );
}

function showSource(source: WarningSource): ReactNode {
  return <Source source={source} />;
}
