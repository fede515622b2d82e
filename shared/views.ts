import type { Mailbox } from './address.ts';
import type { ShownAttachment } from './confirmation.ts';
import type { Delivery } from './delivery.ts';
import type { SendState } from './outbox.ts';

/** Where a result's `_meta` holds what a view draws. Hosts pass it to the view and keep it from the model. */
export const VIEW_DATA = 'postern/view';

export interface ReviewCard {
  /** For `commit_message`. */
  token: string;
  from: Mailbox;
  recipients: (Mailbox & { field: 'to' | 'cc' | 'bcc' })[];
  subject: string;
  body: string;
  attachments: ShownAttachment[];
  sendAt?: number;
}

export interface SendProgress {
  outboxId: string;
  state: SendState;
  /** In Postern's own words. */
  reason?: string;
  goesAt?: number;
  /** Set once anyone has the message, or may have it. */
  delivery?: Delivery;
}

export interface Slot {
  start: number;
  end: number;
}

export interface SlotPicker {
  timeZone: string;
  slots: Slot[];
  /** More free times follow the last slot. */
  hasLater: boolean;
  /** People whose calendars could not be seen. */
  unseen: string[];
  /** Why the slots may be wrong, in Postern's own words. */
  doubts: string[];
}

export type ViewData = ReviewCard | SendProgress | SlotPicker;
