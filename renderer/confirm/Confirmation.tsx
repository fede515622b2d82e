import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import type { Answer, Failure } from '../../shared/calls/call.ts';
import type { MessageEdit } from '../../shared/calls/confirm.ts';
import { decisionKey } from '../../shared/arming.ts';
import type { ConfirmationRequest } from '../../shared/confirmation.ts';
import { Decision } from './Decision.tsx';
import { engine } from './engine.ts';
import { Heading } from './Heading.tsx';
import { CalendarChange } from './event/CalendarChange.tsx';
import { editableFields } from './message/editable-fields.ts';
import { Message } from './message/Message.tsx';
import { MessageEditor } from './message/MessageEditor.tsx';
import { Origins } from './Origins.tsx';
import { SidePanel, type SideTopic } from './SidePanel.tsx';
import { useRoom } from './use-room.ts';
import { Warnings } from './Warnings.tsx';

export function Confirmation({ request }: { request: ConfirmationRequest }): ReactNode {
  const shown = { outboxId: request.outboxId, digest: request.digest };
  const [editing, setEditing] = useState(false);
  const [typed, setTyped] = useState<MessageEdit>();
  const [note, setNote] = useState('');
  const [side, setSide] = useState<SideTopic>();
  const [acknowledgedKey, setAcknowledgedKey] = useState<string>();
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<Failure>();
  const acknowledged = acknowledgedKey === decisionKey(request);
  const fields = editing ? (typed ?? editableFields(request)) : undefined;
  useRoom(decisionKey(request), editing || side !== undefined);

  async function ask(call: () => Promise<Answer<void>>): Promise<boolean> {
    if (busy) return false;
    setBusy(true);
    const answer = await call();
    setBusy(false);
    setFailure(answer.ok ? undefined : answer.error);
    return answer.ok;
  }

  function showEditor(show: boolean): void {
    setEditing(show);
    setFailure(undefined);
  }

  async function applyEdit(edit: MessageEdit): Promise<void> {
    if (!(await ask(() => engine.edit({ ...shown, edit })))) return;
    setTyped(undefined);
    setEditing(false);
  }

  function decline(mute: boolean): void {
    void ask(() => engine.decline({ ...shown, note: note.trim() || undefined, mute }));
  }

  // Escape first leaves what was opened over the request, so that it never costs typing.
  const onKeyDown = useEffectEvent(({ key, repeat, isComposing }: KeyboardEvent) => {
    if (key !== 'Escape' || repeat || isComposing) return;
    if (side) setSide(undefined);
    else if (editing) showEditor(false);
    else decline(false);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);

  return (
    <div className="confirmation">
      <main>
        <Heading request={request} editing={editing} />
        {fields ? (
          <MessageEditor
            message={request.message}
            fields={fields}
            failure={failure}
            onChange={setTyped}
            onCancel={() => showEditor(false)}
            onSubmit={() => void applyEdit(fields)}
          />
        ) : (
          <>
            <div className="content">
              <Warnings
                warnings={request.warnings}
                acknowledged={acknowledged}
                onAcknowledge={(checked) => setAcknowledgedKey(checked ? decisionKey(request) : undefined)}
                onOpenSource={(index) => setSide({ kind: 'source', index })}
              />
              <Origins
                origins={request.origins}
                onOpenSource={(index) => setSide({ kind: 'source', index: request.warnings.length + index })}
              />
              {request.event ? (
                <CalendarChange request={request} event={request.event} />
              ) : (
                <Message request={request} onPreview={(index) => setSide({ kind: 'attachment', index })} />
              )}
            </div>
            <Decision
              request={request}
              unacknowledged={request.warnings.length > 0 && !acknowledged}
              unapplied={typed !== undefined}
              busy={busy}
              failure={failure}
              note={note}
              onNote={setNote}
              onApprove={() => void ask(() => engine.approve({ ...shown, warningsAcknowledged: acknowledged }))}
              onDecline={decline}
              onEdit={() => showEditor(true)}
              onSaveAsDraft={() => void ask(() => engine.saveAsDraft(shown))}
            />
          </>
        )}
      </main>
      {side && <SidePanel request={request} topic={side} onClose={() => setSide(undefined)} />}
    </div>
  );
}
