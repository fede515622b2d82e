import { Refusal } from '../../../shared/refusal.ts';
import { everyStep, type Attempt, type Outcome, type Parcel, type Performer } from '../../approvals/action.ts';
import type { Collections } from '../../collections/collections.ts';
import type { CalendarServer, EventWrite } from '../../providers/calendar-server.ts';
import { UncertainWriteError } from '../../providers/collection-server.ts';
import type { Transport } from '../../providers/transport/transport.ts';
import { openTransport } from '../open-transport.ts';
import { post } from '../post.ts';
import { bytesOfLetter, operationIn, toldByServer, WRITE } from './operation.ts';

const EVENT_CHANGED = 'The event was changed on the calendar server meanwhile, so nothing was written or sent.';

/** Why a write that was frozen earlier would no longer do what was shown. Throws if the server does not answer. */
export async function whyOutdated(
  server: CalendarServer,
  write: EventWrite,
  schedules: boolean,
): Promise<string | undefined> {
  if ((await server.traits()).schedules !== schedules)
    return 'The calendar server now emails people differently, so nothing was written or sent.';
  return write.kind === 'create' || (await server.read(write.href))?.etag === write.etag ? undefined : EVENT_CHANGED;
}

/** Only a refusal proves that nothing was written, and so that the server emailed nobody. */
function failedWrite(error: unknown, steps: string[]): Outcome {
  if (!(error instanceof Refusal) || error instanceof UncertainWriteError) return everyStep(steps, 'uncertain');
  const mayPass = error.code === 'account_unavailable' || error.code === 'rate_limited';
  return everyStep(steps, mayPass ? 'retry' : 'refused', error.message);
}

function together(outcomes: Outcome[]): Outcome {
  return {
    steps: new Map(outcomes.flatMap(({ steps }) => [...steps])),
    serverReply: outcomes.find(({ serverReply }) => serverReply)?.serverReply,
  };
}

/** Writes and sends nothing yet. It logs in for mail first, so that a dead mail server leaves the calendar as it is. */
export async function openPerformer(collections: Collections, { send, bytes }: Parcel): Promise<Performer> {
  const { accountId, from } = send.frozen;
  const { accounts } = collections.mail;
  const { write, schedules, letters } = operationIn(bytes());
  const server = (): CalendarServer => collections.server(accountId, 'calendar');
  const outdated = write && !send.done.includes(WRITE) && (await whyOutdated(server(), write, schedules));
  if (outdated) throw new Refusal('not_allowed', outdated);
  const logIn = (): Promise<Transport> => openTransport(accounts, accounts.require(accountId));
  let transport = letters.length > 0 ? await logIn() : undefined;

  function close(): void {
    transport?.close();
    transport = undefined;
  }

  /** Nobody hears of a change that the calendar did not take. */
  async function perform({ steps, date, noteDone }: Attempt): Promise<Outcome> {
    if (write && steps.includes(WRITE)) {
      try {
        await server().write(write);
      } catch (error) {
        return failedWrite(error, steps);
      } finally {
        void collections.refresh(accountId, 'calendar');
      }
      noteDone(WRITE);
    }
    const outcomes = [everyStep(toldByServer(letters, steps), 'done')];
    for (const letter of letters) {
      const to = letter.to.filter((address) => steps.includes(address));
      if (to.length === 0) continue;
      // A transport carries one message.
      transport ??= await logIn().catch(() => undefined);
      outcomes.push(
        transport ? await post(transport, { from, to }, bytesOfLetter(letter), date) : everyStep(to, 'retry'),
      );
      close();
    }
    return together(outcomes);
  }

  return { perform, close };
}
