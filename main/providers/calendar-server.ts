import type { CollectionServer } from './collection-server.ts';

export interface CalendarTraits {
  /**
   * The server emails participants by itself. None promises to keep silent when asked, so on such a server every write
   * to an event with other participants is a send. Where this is false, the server emails no participant.
   */
  schedules: boolean;
  onlineMeetings: boolean;
  /** Addresses that the server takes to be the user's, beyond the account's own. */
  addresses: string[];
}

export type Answer = 'accepted' | 'tentative' | 'declined';

interface Existing {
  href: string;
  /** The write is made only if the item still has it. */
  etag: string;
  /** Set when one occurrence is meant: its original start, as a UTC instant, or as a date if the series is all-day. */
  occurrence?: string;
}

/**
 * `text` is the whole object as it should be afterwards, which is all that a server that stores iCalendar needs. The
 * other fields are for one that does not. A delete has `text` only when it takes one occurrence from a series.
 */
export type EventWrite =
  | { kind: 'create'; calendar: string; uid: string; text: string; onlineMeeting?: boolean }
  | (Existing & { kind: 'update'; text: string; onlineMeeting?: boolean })
  | (Existing & { kind: 'respond'; text: string; answer: Answer; comment?: string })
  | (Existing & { kind: 'delete'; text?: string });

/** In epoch milliseconds. `end` is not part of it. */
export interface Period {
  start: number;
  end: number;
}

/**
 * One account's calendars, as iCalendar text. Times may be in UTC or have a TZID, IANA or Windows, with or without its
 * VTIMEZONE. A join link is a CONFERENCE property.
 */
export interface CalendarServer extends CollectionServer {
  /** For a server whose `changes` cover only a period. */
  copiedPeriod?(): Period;
  /** Asks the server. Rejects if it cannot tell. */
  traits(): Promise<CalendarTraits>;
  /** When each person is busy, by the address as given. Whoever the server cannot answer for is left out. */
  freeBusy(user: string, addresses: string[], within: Period): Promise<Map<string, Period[]>>;
  /** Throws the `Refusal` that `write` would, where that is known beforehand, so that the user is not asked in vain. */
  check?(write: EventWrite): Promise<void>;
  /**
   * Can email people, so only actions/calendar calls it. Never repeated after an unclear outcome. Returns the item's
   * href. Throws `ItemChangedError`, `UncertainWriteError`, or another `Refusal` if nothing was written.
   */
  write(write: EventWrite): Promise<string>;
}
