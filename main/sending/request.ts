import { hash } from 'node:crypto';
import type { Connection } from '../../shared/connection.ts';
import { Refusal } from '../../shared/refusal.ts';
import { withhold } from '../mime/sign-in/withhold.ts';
import { breachBy, lostGround, refuseIfStopped } from './checks.ts';
import { checkConfirmation, type StatedConfirmation } from './confirmation-string.ts';
import type { Sending } from './context.ts';
import type { FrozenMessage } from './freeze.ts';
import { policyRefusal } from './policy.ts';
import { findRepeated, refuseDuplicate, type SendCall } from './repeats.ts';
import { departure, newSend } from './schedule.ts';
import { messageIdsOf, type Send } from './send.ts';
import { warningsAbout } from './warnings/find-warnings.ts';
import { allRecipientsKnown, checkCopyWithServer, whoApproves } from './who-approves.ts';

export interface SendRequest {
  connection: Connection;
  tool: string;
  /** The arguments that say what to send. They tell a repeated call from a new one. */
  content: object;
  freeze(): Promise<FrozenMessage>;
  idempotencyKey?: string;
  allowDuplicate?: boolean;
  /** Given by tools that take a confirmation string. */
  stated?: StatedConfirmation;
  /** Given by clients that can ask their user. Called only where the window will not ask; throws unless they agreed. */
  confirmInClient?: (message: FrozenMessage) => void;
  signal: AbortSignal;
}

/** The connection as it is now, which may not be as it was when the message was frozen. */
function currentConnection(sending: Sending, send: Send, request: SendRequest): Connection {
  refuseIfStopped(sending);
  if (request.signal.aborted) throw new Refusal('too_late', 'The call was cancelled. Nothing was sent.');
  if (sending.rules.get().paused) throw new Refusal('paused', 'The user has paused agents. Nothing was sent.');
  const connection = sending.connections.active(request.connection.id);
  const lost = lostGround(sending, send);
  if (!connection || lost) throw new Refusal('not_allowed', `${lost} Nothing was sent.`);
  return connection;
}

type Asked = Pick<SendRequest, 'connection' | 'tool' | 'content' | 'idempotencyKey'>;

function callOf({ connection, tool, content, idempotencyKey }: Asked): SendCall {
  return { connectionId: connection.id, tool, argumentsHash: hash('sha256', JSON.stringify(content)), idempotencyKey };
}

/** The send that `requestSend` would answer with, without freezing anything. */
export function repeatedSend(sending: Sending, request: Asked): Send | undefined {
  return findRepeated(sending, callOf(request));
}

/** The one way in for agents: freeze, look for a repeat, apply the policy, then ask or queue. */
export async function requestSend(sending: Sending, request: SendRequest): Promise<Send> {
  const { tool, idempotencyKey, allowDuplicate, stated, confirmInClient } = request;
  const call = callOf(request);
  // Looked for before freezing too, because the draft of a finished send is gone.
  const replayed = findRepeated(sending, call);
  if (replayed) return replayed;
  refuseIfStopped(sending);

  const message = await request.freeze();
  const { frozen } = message;
  const allKnown = await allRecipientsKnown(sending, request.connection, frozen);
  const doubted = await checkCopyWithServer(sending, request.connection, frozen);

  // Nothing below waits, so no other call can come between a check and the commit.
  const rejoined = findRepeated(sending, call);
  if (rejoined) return rejoined;
  const requester = {
    ...request.connection,
    tool,
    argumentsHash: call.argumentsHash,
    idempotencyKeys: idempotencyKey ? [idempotencyKey] : [],
  };
  const send = { ...newSend(sending, frozen), requester };
  const connection = currentConnection(sending, send, request);
  if (!allowDuplicate) refuseDuplicate(sending, send);
  const breach = breachBy(sending, connection, send);
  if (breach) throw policyRefusal(breach);
  const question = { message, warnings: warningsAbout(sending, message, connection.id, doubted), allowDuplicate };
  const by = whoApproves(sending, connection, question, allKnown);
  // Against the subject as the connection sees it, or guessing would reveal a code in it.
  const seen = { ...frozen, subject: withhold(frozen.subject, message.withheld) };
  if (stated) checkConfirmation(seen, stated, by === 'exception' && !confirmInClient);
  if (by === 'exception') confirmInClient?.(message);

  if (by === 'window') sending.queue.ask(send, question);
  else {
    const approved = {
      ...departure(sending, frozen),
      approval: { digest: frozen.digest, by },
      unaskedToNew: !allKnown,
    };
    sending.state.transaction(() => {
      if (!allKnown) for (const id of messageIdsOf(frozen)) sending.known.discount(id);
      sending.outbox.put({ ...send, ...approved, state: 'queued' }, message.bytes);
    });
  }
  return sending.outbox.get(send.id);
}
