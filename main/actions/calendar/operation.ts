import { z } from 'zod';
import { shownEvent } from '../../../shared/shown-event.ts';
import type { EventWrite } from '../../providers/calendar-server.ts';

/** The step that changes the calendar. The others are addresses. */
export const WRITE = 'calendar';

export const calendarPayload = z.object({
  /** Of its letters. */
  messageIds: z.array(z.string()),
  /** Of the event, or of the first occurrence of a series. */
  time: z.object({ start: z.number(), end: z.number(), repeats: z.boolean() }).optional(),
});
export type CalendarPayload = z.infer<typeof calendarPayload>;

/** The frozen bytes of a calendar send are this, as JSON. So its approval is bound to the ETag and to every letter. */
const operation = z.object({
  /** Only bytes that match an approved digest are read, so this is what Postern itself wrote. */
  write: z.custom<EventWrite>().optional(),
  /** Whether the server scheduled by itself when the recipients were worked out. */
  schedules: z.boolean(),
  /** iMIP mail. Recipients who are in no letter are told by the calendar server. */
  letters: z.array(z.object({ to: z.array(z.string()), messageId: z.string(), base64: z.string() })),
  shown: shownEvent,
});
export type Operation = z.infer<typeof operation>;
export type Letter = Operation['letters'][number];

export function operationIn(bytes: Buffer): Operation {
  return operation.parse(JSON.parse(bytes.toString()));
}

export function bytesOfLetter({ base64 }: Letter): Buffer {
  return Buffer.from(base64, 'base64');
}

export function toldByServer(letters: Letter[], recipients: string[]): string[] {
  return recipients.filter((address) => !letters.some(({ to }) => to.includes(address)));
}
