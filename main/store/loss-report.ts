import type { Row, Salvaged } from './salvage.ts';

type Name = [one: string, many: string];

const RECORDS: Record<string, Name> = {
  account: ['an account', 'accounts'],
  connection: ['a connection', 'connections'],
  token: ['a connection’s token', 'connections’ tokens'],
  rules: ['the policy', 'policies'],
  send: ['a message in Outbox', 'messages in Outbox'],
  dav_login: ['a calendar login', 'calendar logins'],
  oauth: ['the OAuth settings', 'OAuth settings'],
  oauth_grant: ['a client’s sign-in', 'clients’ sign-ins'],
};

const TABLES: Record<string, Name> = {
  sealed_records: ['a setting', 'settings'],
  secrets: ['a password', 'passwords'],
  outbox_bytes: ['the text of a message in Outbox', 'texts of messages in Outbox'],
  outbox_questions: ['a waiting request', 'waiting requests'],
  outbox_typing: ['something that you typed in the window', 'things that you typed in the window'],
  audit: ['an entry of Activity', 'entries of Activity'],
  draft_versions: ['an earlier version of a draft', 'earlier versions of drafts'],
  item_versions: ['an earlier version of an event or contact', 'earlier versions of events or contacts'],
  shown: ['a note of what an agent read', 'notes of what agents read'],
};

const OTHER: Name = ['a record of Postern’s own', 'records of Postern’s own'];

/** As Settings labels them. */
const FIELDS: Record<string, string> = {
  'policy.mode': 'the choice of when to ask',
  'policy.blockedRecipients': 'some or all of “Never send to”',
  'policy.allowedRecipientDomains': 'some or all of the allowed domains',
  'policy.maxRecipients': 'the limit on recipients',
  'policy.dailySendLimit': 'the daily limit for each connection',
  'policy.totalDailySendLimit': 'the daily limit for all',
  '': 'all of it',
};

function listed(items: string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}

/** `lostFields` is undefined for a record that could not be mended. */
export function describeMending(kind: string, lostFields: string[] | undefined): string {
  const [name] = RECORDS[kind] ?? OTHER;
  if (!lostFields) return `Lost, because it could not be read: ${name}.`;
  if (lostFields.length === 0) return `Restored from the last good copy: part of ${name}.`;
  const fields = lostFields.map((field) => FIELDS[field] ?? `“${field}”`);
  return `Lost from ${name}: ${listed(fields)}. Where that was a limit, the strictest stands in its place.`;
}

function counted(tables: Salvaged[], rowsOf: (table: Salvaged) => Partial<Row>[] | undefined): string[] {
  const names = tables.flatMap((each) =>
    (rowsOf(each) ?? []).map(({ kind }) => (typeof kind === 'string' ? RECORDS[kind] : TABLES[each.table]) ?? OTHER),
  );
  return [...Map.groupBy(names, (name) => name)].map(([[one, many], { length }]) =>
    length === 1 ? one : `${length} ${many}`,
  );
}

/** What the damage cost, in kinds and numbers: it is also shown in a notification. */
export function describeLoss(tables: Salvaged[], ifNone = 'Nothing was lost.'): string {
  const restored = counted(tables, (each) => each.restored);
  const uncounted = tables
    .filter((each) => !each.lost)
    .map(({ table }) => `any ${(TABLES[table] ?? OTHER)[1]} in the damaged part`);
  const lost = [...counted(tables, (each) => each.lost), ...new Set(uncounted)];
  return [
    ...(restored.length > 0 ? [`Restored from the last good copy: ${listed(restored)}.`] : []),
    lost.length > 0 ? `Lost: ${listed(lost)}.` : ifNone,
  ].join(' ');
}
