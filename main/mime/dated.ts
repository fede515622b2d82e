import { dateHeader } from './write-headers.ts';

/** A message that Postern has finalized, with another Date and not one other byte changed. */
export function dated(bytes: Buffer, time: number): Buffer {
  const end = bytes.indexOf('\r\n\r\n');
  const head = bytes.toString('latin1', 0, end).replace(/(?<=\r\nDate: )[^\r]*/, dateHeader(time));
  return Buffer.concat([Buffer.from(head, 'latin1'), bytes.subarray(end)]);
}
