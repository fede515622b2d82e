import { Undo2 } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { MINUTE, SECOND } from '../../../shared/clock.ts';
import { deliveryInWords } from '../../../shared/delivery.ts';
import type { SendState } from '../../../shared/outbox.ts';
import type { SendProgress } from '../../../shared/views.ts';
import { Button } from '../../common/Button.tsx';
import { Callout } from '../../common/Callout.tsx';
import { countOf, formatDateTime } from '../../common/format.ts';
import type { Tone } from '../../common/tone.ts';
import { useAction } from '../../common/use-action.ts';
import { Footer } from '../Footer.tsx';
import { callTool, host } from '../host.ts';

const WORDS: Record<SendState, [Tone, string]> = {
  pending: ['accent', 'Waiting for you in Postern.'],
  queued: ['accent', 'Queued.'],
  sending: ['accent', 'Sending…'],
  sent: ['success', 'Sent.'],
  declined: ['neutral', 'Not sent: you declined it.'],
  cancelled: ['neutral', 'Not sent.'],
  expired: ['warning', 'Not sent.'],
  held: ['warning', 'Held in Postern’s Outbox.'],
  failed: ['danger', 'Not sent. It is in Postern’s Outbox.'],
  unknown: ['warning', 'It may have been sent. See Postern’s Outbox.'],
};

const UNDER_WAY: SendState[] = ['pending', 'queued', 'sending'];
/** A request can wait for days, and every question about it is an entry in Activity. */
const FOLLOWED_FOR = 30 * MINUTE;
/** Postern may answer at once, without waiting for a change. */
const LEAST_BETWEEN_QUESTIONS = 2 * SECOND;

/** The state's own words would be false of a message that some of its recipients have, or may have. */
function inWords({ state, delivery }: SendProgress): [Tone, string] {
  const [tone, words] = WORDS[state];
  if (!delivery || delivery.delivered.length === delivery.recipients.length) return [tone, words];
  const who = deliveryInWords(delivery);
  if (UNDER_WAY.includes(state) || state === 'held') return [tone, `${words} ${who}`];
  return ['warning', `${delivery.delivered.length > 0 ? 'Partly sent.' : 'It may have been sent.'} ${who}`];
}

/** A message for another day is left to Postern's Outbox. */
function endsSoon({ state, goesAt = 0 }: SendProgress): boolean {
  return UNDER_WAY.includes(state) && goesAt < Date.now() + 6 * MINUTE;
}

/** Follows a send to its end, and keeps the model informed so that it does not send the message itself. */
export function Outcome({ first, edited }: { first: SendProgress; edited: boolean }): ReactNode {
  const [progress, setProgress] = useState(first);
  const [lostTrack, setLostTrack] = useState(false);
  const [undone, setUndone] = useState(false);
  const { busy, error, run } = useAction();
  const [followUntil] = useState(() => Date.now() + FOLLOWED_FOR);
  const { outboxId, state, reason, goesAt } = progress;
  const reached = progress.delivery?.delivered.length ?? 0;

  useEffect(() => {
    if (!endsSoon(progress)) return undefined;
    let current = true;
    async function follow(): Promise<void> {
      const pause = new Promise((resolve) => setTimeout(resolve, LEAST_BETWEEN_QUESTIONS));
      const next = await callTool<SendProgress>('get_send_status', { outboxId: progress.outboxId, waitSeconds: 10 });
      const isSame = JSON.stringify(next) === JSON.stringify(progress);
      if (isSame) await pause;
      if (!current) return;
      if (isSame && Date.now() > followUntil) setLostTrack(true);
      else setProgress(next);
    }
    follow().catch(() => current && setLostTrack(true));
    return () => void (current = false);
  }, [progress, followUntil]);

  useEffect(() => {
    const text = `The user ${edited ? 'edited the message and ' : ''}pressed Send on the card. Send ${outboxId} is ${state}.${reached > 0 ? ` It has reached ${countOf(reached, 'recipient')}.` : ''} Do not send it again.`;
    // Not every host takes context.
    host.updateModelContext({ content: [{ type: 'text', text }] }).catch(() => {});
  }, [outboxId, state, reached, edited]);

  const [tone, words] = inWords(progress);
  const sentences = [
    words,
    goesAt && `It leaves ${formatDateTime(goesAt)}.`,
    // Postern takes the card's Undo for the agent's, and its reason would say so.
    state !== 'cancelled' && !undone && reason,
    lostTrack && endsSoon(progress) && 'Postern’s Outbox has the rest.',
  ];
  async function undo(): Promise<void> {
    setProgress(await callTool('cancel_send', { outboxId }));
    setUndone(true);
  }
  return (
    <Footer failure={error} note={<Callout tone={tone}>{sentences.filter(Boolean).join(' ')}</Callout>}>
      {state === 'queued' && (
        <Button icon={Undo2} disabled={busy} onClick={() => run(undo)}>
          Undo
        </Button>
      )}
    </Footer>
  );
}
