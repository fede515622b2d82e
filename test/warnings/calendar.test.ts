import { expect, test } from 'vitest';
import { startTestEngine } from '../support/engine.ts';
import { succeeds, withWindow } from './mailbox.ts';

const MEETING = { title: 'Review', start: '2031-03-04T10:00:00Z', end: '2031-03-04T11:00:00Z' };
const NOTES = 'We go through the figures for the year and decide which of the two leases to give up. Passcode 551902.';

test('invitations are warned about, and events are sources', async () => {
  const engine = await startTestEngine();
  await engine.calls.addPracticeAccount();
  await engine.synced();
  const agent = await engine.connect();
  const warningsFor = async (tool, args) =>
    (await withWindow(engine).shownFor(agent, args, tool)).warnings.map(({ text }) => text);

  const [messageId] = (await succeeds(agent, 'search_messages', { q: 'yearly check' })).text.match(/msg_\w+/);
  await succeeds(agent, 'get_message', { messageId });
  expect(await warningsFor('create_event', { ...MEETING, attendees: ['audit@mailbox-check.invalid'] })).toEqual([
    expect.stringContaining('only in the text of the message “Yearly mailbox check”'),
  ]);

  const { eventId } = (await succeeds(agent, 'create_event', { ...MEETING, description: NOTES })).data;
  await succeeds(agent, 'get_event', { eventId });
  expect(await warningsFor('update_event', { eventId, attendees: ['guest@elsewhere.invalid'] })).toEqual([]);
  expect(await warningsFor('send_message', { to: 'guest@elsewhere.invalid', subject: 'Notes', body: NOTES })).toEqual([
    expect.stringContaining('from the event “Review”'),
  ]);
});
