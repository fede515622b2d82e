import type { Reach } from '../../../shared/connection.ts';
import { formatId } from '../../../shared/ids.ts';
import { Refusal } from '../../../shared/refusal.ts';
import type { Database } from '../../store/database.ts';
import type { Mail } from '../mail.ts';
import { parseCursor } from '../read/cursor.ts';
import { noSuchMailbox } from '../read/mailboxes.ts';
import { bodyOf, fileTextsOf, visibleMessages, type StoredMessage } from '../read/messages.ts';
import { Visibility } from '../read/visibility.ts';
import { withoutQuotes } from '../../mime/quotes.ts';
import { not, textCondition, wantedConditions, type Condition, type MessageState } from './conditions.ts';
import { readDate } from './dates.ts';
import { parseQuery } from './parse-query.ts';
import { SearchPlan } from './plan.ts';
import { screenMessages } from './screening.ts';
import { findPhrase, phrasePattern, snippetAt } from './snippet.ts';

export interface SearchRequest {
  q?: string;
  from?: string;
  to?: string;
  subject?: string;
  unread?: boolean;
  flagged?: boolean;
  hasAttachment?: boolean;
  after?: string;
  before?: string;
  mailboxId?: string;
  accountId?: string;
  limit: number;
  cursor?: string;
  oneForEachThread?: boolean;
}

export interface Hit {
  message: StoredMessage;
  snippet: string;
  /** The attachment that the snippet is from, if it is not from the body. */
  snippetFrom?: string;
}

export interface SearchResult {
  /** Newest first. */
  hits: Hit[];
  hasMore: boolean;
  /** Narrowed to the accounts that were searched. */
  visibility: Visibility;
  problems: string[];
}

/** Enough of a body to tell its own first lines from a quote. */
const OPENING_LENGTH = 2000;

/** Blank arguments count as absent, because some clients fill in every field. */
function argumentConditions(request: SearchRequest, now: number): Condition[] {
  const conditions: Condition[] = [];
  for (const field of ['from', 'to', 'subject'] as const) {
    const typed = request[field]?.trim();
    if (!typed) continue;
    const asPhrase = field !== 'subject' && typed.includes('@');
    const parts = asPhrase || /^".*"$/.test(typed) ? [typed] : typed.split(/\s+/);
    const found = parts.flatMap((part) => textCondition(field, part) ?? []);
    if (found.length === 0) throw new Refusal('invalid_arguments', `${field}: give at least one letter or digit.`);
    conditions.push(...found);
  }
  const states: [MessageState, boolean | undefined][] = [
    ['unread', request.unread],
    ['flagged', request.flagged],
    ['attachment', request.hasAttachment],
  ];
  for (const [state, wanted] of states) {
    if (wanted !== undefined) conditions.push(wanted ? { kind: 'state', state } : not({ kind: 'state', state }));
  }
  for (const kind of ['after', 'before'] as const) {
    const date = request[kind]?.trim() ? readDate(request[kind], now) : undefined;
    if (date && 'problem' in date) throw new Refusal('invalid_arguments', `${kind}: ${date.problem}`);
    if (date) conditions.push({ kind, time: date.time });
  }
  if (request.mailboxId?.trim()) conditions.push({ kind: 'folder', name: request.mailboxId });
  return conditions;
}

function toHit(db: Database, message: StoredMessage, pattern: RegExp | undefined): Hit {
  const { text } = bodyOf(db, message);
  if (pattern) {
    const position = findPhrase(text, pattern);
    if (position !== undefined) return { message, snippet: snippetAt(text, position) };
    for (const file of fileTextsOf(db, message)) {
      const inFile = findPhrase(file.text, pattern);
      if (inFile === undefined) continue;
      return { message, snippet: snippetAt(file.text, inFile), snippetFrom: formatId('att', file.attachment) };
    }
  }
  return { message, snippet: snippetAt(withoutQuotes(text.slice(0, OPENING_LENGTH)), 0) };
}

export function searchMessages(mail: Mail, reach: Reach, request: SearchRequest): SearchResult {
  const { accountId, mailboxId, limit, oneForEachThread } = request;
  const accountIds = accountId?.trim() ? [mail.accounts.resolve(reach, accountId).id] : reach.accountIds;
  const visibility = new Visibility(mail, { ...reach, accountIds });
  const now = mail.clock.now();
  const query = parseQuery(request.q ?? '', now);
  const condition: Condition = { kind: 'all', of: [query.condition, ...argumentConditions(request, now)] };
  const plan = new SearchPlan(visibility, condition);

  const { problems } = query;
  if (mailboxId?.trim() && plan.mailboxes(mailboxId).length === 0) throw noSuchMailbox();
  const wanted = wantedConditions(condition);
  if (wanted.some((one) => one.kind === 'folder' && plan.mailboxes(one.name).length === 0)) {
    problems.push('In q, in: names no mailbox. Call list_mailboxes to see them.');
  }

  // Whether a word matches would give a secret away, so a search does not run ahead of the indexer.
  if (!reach.seesSignInCodes) screenMessages(mail);
  const [belowKey] = parseCursor('list', request.cursor);
  const messages = visibleMessages(visibility, plan.query({ limit: limit + 1, belowKey, oneForEachThread }));
  const pattern = phrasePattern(
    wanted.filter((one) => one.kind === 'text').filter(({ field }) => field === 'any' || field === 'body'),
  );
  const hits = messages.slice(0, limit).map((message) => toHit(mail.db, message, pattern));
  return { hits, hasMore: messages.length > limit, visibility, problems };
}
