import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Database } from '../database.ts';

const oldFrozen = z.looseObject({
  accountId: z.string(),
  from: z.string(),
  recipients: z.array(z.looseObject({ address: z.string() })),
  messageId: z.string(),
  sendAt: z.number().optional(),
  digest: z.string(),
  draft: z.object({ id: z.string(), hash: z.string() }).optional(),
  answers: z.string().optional(),
  originalId: z.string().optional(),
  event: z.object({ messageIds: z.array(z.string()), writes: z.boolean() }).optional(),
});
const oldSend = z.looseObject({
  id: z.string(),
  state: z.string(),
  updatedAt: z.number(),
  frozen: oldFrozen,
  requester: z.looseObject({ id: z.string(), name: z.string() }).optional(),
  approval: z.looseObject({ digest: z.string() }).optional(),
  delivered: z.array(z.string()),
  rejected: z.array(z.string()),
  written: z.boolean().optional(),
  filed: z.boolean().optional(),
  replaces: z.string().optional(),
  replacedBy: z.string().optional(),
  dismissed: z.boolean().optional(),
});
type OldSend = z.infer<typeof oldSend>;

const WRITE = 'calendar';
const NOT_SENT = ['declined', 'expired', 'cancelled', 'failed'];

const digestOf = (...parts: unknown[]): string => hash('sha256', JSON.stringify(parts));
const addressesOf = ({ frozen }: OldSend): string[] => frozen.recipients.map(({ address }) => address);

function payloadOf({ frozen: { event, messageId, draft, answers, originalId } }: OldSend, mail: Database): object {
  if (event) return { messageIds: event.messageIds };
  const identity = (id: string): unknown =>
    mail
      .prepare('SELECT hex(identity) FROM messages WHERE id = ?')
      .pluck()
      .get(Number.parseInt(id.slice('msg_'.length), 36));
  const original = originalId ?? answers;
  return {
    messageId,
    draft: draft && { id: draft.id, identity: identity(draft.id), hash: draft.hash },
    original: original && { id: original, identity: identity(original), isAnswered: answers !== undefined },
  };
}

/** The digest now covers the payload too. Only bytes that matched the old one get a new one. */
function refrozen(
  old: OldSend,
  bytes: Buffer | undefined,
  mail: Database,
): Record<string, unknown> & { digest: string } {
  const { event, draft, messageId: _messageId, answers: _answers, originalId: _originalId, ...kept } = old.frozen;
  const { accountId, from, sendAt } = kept;
  const [kind, payload] = [event ? 'calendar' : 'email', payloadOf(old, mail)];
  const steps = [...(event?.writes ? [WRITE] : []), ...addressesOf(old)];
  const bytesHash = bytes && hash('sha256', bytes);
  const isIntact = digestOf(accountId, from, addressesOf(old), sendAt, bytesHash) === kept.digest;
  const digest = isIntact ? digestOf(kind, payload, accountId, from, steps, sendAt, bytesHash) : kept.digest;
  return { ...kept, kind, payload, steps, digest, sourceId: draft?.id };
}

function forerunnersOf(send: OldSend, all: Map<string, OldSend>): OldSend[] {
  const earlier = all.get(send.replaces ?? '');
  return earlier ? [earlier, ...forerunnersOf(earlier, all)] : [];
}

/** A later try used to be told of alone, and one that was edited and declined stood in Outbox beside the row before it. */
function lineageOf(send: OldSend, all: Map<string, OldSend>): object {
  const forerunners = forerunnersOf(send, all);
  const [earlier, oldest] = [forerunners[0], forerunners.at(-1)];
  if (!earlier || !oldest) return {};
  const first = {
    id: oldest.id,
    requester: oldest.requester && { id: oldest.requester.id, name: oldest.requester.name },
  };
  if (!earlier.replacedBy && !send.dismissed && send.state !== 'pending') {
    Object.assign(earlier, {
      replacedBy: send.id,
      dismissed: true,
      state: earlier.state === 'held' ? 'cancelled' : earlier.state,
    });
  }
  if (earlier.replacedBy !== send.id) return { first, reviews: send.state === 'pending' ? earlier.id : undefined };
  const delivered = forerunners.flatMap((each) => each.delivered);
  const uncertain = forerunners
    .flatMap((each) =>
      each.state === 'unknown' ? addressesOf(each).filter((address) => !each.rejected.includes(address)) : [],
    )
    .filter((address) => !delivered.includes(address));
  const state = uncertain.length > 0 ? 'unknown' : delivered.length > 0 ? 'sent' : undefined;
  const retold = state && NOT_SENT.includes(send.state) && { state, refused: addressesOf(send) };
  return { first, before: { delivered, uncertain }, ...retold };
}

/** Malformed records are passed over, and so left as they are. */
function oldSends(db: Database): Map<string, OldSend> {
  const rows = db
    .prepare<[], string>(`SELECT json FROM sealed_records WHERE kind = 'send' AND json_valid(json) ORDER BY rowid`)
    .pluck()
    .all();
  return new Map(rows.flatMap((json) => oldSend.safeParse(JSON.parse(json)).data ?? []).map((send) => [send.id, send]));
}

/** A send was an email, or posed as one. Now it names its action, and requests are stored with their questions. */
export function reviewQueue(db: Database, { mail }: { mail: Database }): void {
  db.exec(`
    CREATE TABLE outbox_questions (outbox_id TEXT PRIMARY KEY, json TEXT NOT NULL, tag TEXT NOT NULL) STRICT;
    CREATE TABLE outbox_typing (outbox_id TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
  `);
  const all = oldSends(db);
  const lineages = new Map([...all].map(([id, send]) => [id, lineageOf(send, all)]));
  const bytesOf = db.prepare<[string], Buffer>('SELECT bytes FROM outbox_bytes WHERE outbox_id = ?').pluck();
  for (const [id, old] of all) {
    const { delivered, rejected, written, filed, approval, replaces: _replaces, ...kept } = old;
    const frozen = refrozen(old, bytesOf.get(id), mail);
    const isWritten = old.frozen.event?.writes && (written || old.state === 'sent');
    const send = {
      ...kept,
      frozen,
      approval: approval && {
        ...approval,
        digest: approval.digest === old.frozen.digest ? frozen.digest : '',
        at: old.updatedAt,
      },
      done: [...(isWritten ? [WRITE] : []), ...delivered],
      refused: rejected,
      settled: filed,
      ...lineages.get(id),
    };
    db.prepare(`UPDATE sealed_records SET json = ? WHERE kind = 'send' AND id = ?`).run(JSON.stringify(send), id);
  }
}
