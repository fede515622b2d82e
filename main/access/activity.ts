import type { ActivityDay, ActivityEntry, ActivityFilter } from '../../shared/calls/activity.ts';
import type { Undo } from '../../shared/undo.ts';
import type { Database } from '../store/database.ts';

const CHART_DAYS = 14;

const ONLY = {
  refusals: "tool <> 'send' AND outcome NOT IN ('ok', 'started', 'asked_in_form')",
  sends: "(tool = 'send' OR recipient_count IS NOT NULL)",
  changes: 'undo IS NOT NULL',
};

interface Row {
  id: number;
  at: number;
  connection_id: string | null;
  connection_name: string | null;
  tool: string;
  ids: string;
  outcome: string;
  recipient_count: number | null;
  recipient_domains: string | null;
  undo: string | null;
  undone: number;
}

function entryOf(row: Row): ActivityEntry {
  const undoState = row.undone ? 'done' : 'available';
  return {
    id: row.id,
    at: row.at,
    connectionId: row.connection_id ?? undefined,
    connectionName: row.connection_name ?? undefined,
    tool: row.tool,
    ids: JSON.parse(row.ids) as string[],
    outcome: row.outcome,
    recipientCount: row.recipient_count ?? undefined,
    recipientDomains: row.recipient_domains ? (JSON.parse(row.recipient_domains) as string[]) : undefined,
    undo: row.undo ? undoState : undefined,
  };
}

export function listActivity(
  db: Database,
  { connectionId, tool, only, since, before, limit }: ActivityFilter & { before?: number; limit: number },
): { entries: ActivityEntry[]; more: boolean; tools: string[] } {
  const conditions = [
    connectionId !== undefined && 'connection_id = :connectionId',
    tool !== undefined && 'tool = :tool',
    since !== undefined && 'at >= :since',
    before !== undefined && 'id < :before',
    only && ONLY[only],
  ].filter(Boolean);
  const rows = db
    .prepare<object, Row>(
      `SELECT * FROM audit WHERE ${conditions.join(' AND ') || 1} ORDER BY id DESC LIMIT :limit + 1`,
    )
    .all({ connectionId, tool, since, before, limit });
  const tools = db.prepare<[], string>('SELECT DISTINCT tool FROM audit ORDER BY tool').pluck().all();
  return { entries: rows.slice(0, limit).map(entryOf), more: rows.length > limit, tools };
}

export function countActivity(db: Database, now: number, connectionId: string | undefined): ActivityDay[] {
  const count = db.prepare<object, Omit<ActivityDay, 'day'>>(
    `SELECT count(*) FILTER (WHERE tool <> 'send') AS calls,
            count(*) FILTER (WHERE tool = 'send' AND outcome = 'sent') AS sends
     FROM audit WHERE at >= :from AND at < :to AND (:connectionId IS NULL OR connection_id = :connectionId)`,
  );
  const today = Temporal.Instant.fromEpochMilliseconds(now).toZonedDateTimeISO(Temporal.Now.timeZoneId());
  return Array.from({ length: CHART_DAYS }, (_, index) => {
    const start = today.subtract({ days: CHART_DAYS - 1 - index }).startOfDay();
    const range = { from: start.epochMilliseconds, to: start.add({ days: 1 }).startOfDay().epochMilliseconds };
    const counts = count.get({ ...range, connectionId: connectionId ?? null });
    return { day: start.toPlainDate().toString(), calls: 0, sends: 0, ...counts };
  });
}

/** For display only: its tag is not checked. */
export function undoOf(db: Database, entryId: number): Undo | undefined {
  const json = db.prepare<[number], string | null>('SELECT undo FROM audit WHERE id = ?').pluck().get(entryId);
  return json ? (JSON.parse(json) as Undo) : undefined;
}

export function lastUsedAt(db: Database, connectionId: string): number | undefined {
  return db
    .prepare<[string], number>(
      "SELECT at FROM audit WHERE connection_id = ? AND tool <> 'send' ORDER BY id DESC LIMIT 1",
    )
    .pluck()
    .get(connectionId);
}
