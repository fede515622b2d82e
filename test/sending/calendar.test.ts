import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/clock.ts';
import { ADA, BEN, ics, LUNCH, people } from '../calendar/samples.ts';
import { serversMissing, useCalendar } from '../calendar/setup.ts';
import { rawMessage } from '../support/dovecot.ts';
import { smtpError } from '../support/smtp.ts';

describe.skipIf(serversMissing)('a calendar write as a send', () => {
  const setUp = useCalendar();

  test('a letter that goes on a later attempt is filed too', async () => {
    const items = (email) => ({ 'calendar/a.ics': ics('a', [...LUNCH, ...people(email, ADA, BEN)]) });
    const { agent, events, queue, reaches, smtp, clock, folder } = await setUp({ items });
    const [{ id: eventId }] = await events();
    smtp.hooks.recipient = (address) => address === BEN && Promise.reject(smtpError(451, 'Later'));
    const outboxId = await queue(agent, { eventId, title: 'Brunch', attendees: [ADA] }, 'update_event');
    await expect.poll(() => folder('Sent')).toHaveLength(1);
    delete smtp.hooks.recipient;
    clock.jump(20 * SECOND);
    await reaches(outboxId, 'sent');
    clock.jump(MINUTE);
    await expect.poll(() => folder('Sent')).toHaveLength(2);
  });

  test('the window hears that its event has begun, and then that it is past', async () => {
    const { agent, ask, clock, seen } = await setUp();
    const [start, end] = [DAY, DAY + HOUR].map((ahead) => new Date(clock.now() + ahead).toISOString());
    expect((await ask(agent, { title: 'Plan', start, end, attendees: [ADA] }, 'create_event')).request.news).toEqual(
      [],
    );
    clock.jump(DAY + MINUTE);
    await expect.poll(() => seen.request.news).toEqual(['The event has already begun.']);
    clock.jump(HOUR);
    await expect.poll(() => seen.request.news).toEqual(['The event is now past.']);
  });

  test.each([
    [true, 'pending'],
    [false, 'queued'],
  ])('a new guest is invited unasked only by Postern’s own mail (server schedules: %s)', async (schedules, state) => {
    const { agent } = await setUp({
      schedules,
      mail: (email) => ({ Sent: [rawMessage({ From: email, To: ADA })] }),
      preferences: { undoSeconds: 60 },
      policy: { mode: 'allow', externalRecipientConfirmation: false },
      connection: { maySendWithoutAsking: true, waitSeconds: 1 },
    });
    const invite = async (guest) =>
      (await agent.ok('create_event', { title: 'Plan', start: '2031-03-04T09:00Z', attendees: [guest] })).data.state;
    expect([await invite(ADA), await invite(BEN)]).toEqual(['queued', state]);
  });
});
