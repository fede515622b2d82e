import { describe, expect, test } from 'vitest';
import { findBreach, tighten } from '../../main/approvals/policy.ts';
import { DAY } from '../../shared/clock.ts';
import { DEFAULT_POLICY, sendPolicy } from '../../shared/policy.ts';
import { dovecotMissing } from '../support/dovecot.ts';
import { smtpError } from '../support/smtp.ts';
import { answerTo, LETTER, useSending } from './setup.ts';

const policyWith = (change) => sendPolicy.parse({ ...DEFAULT_POLICY, ...change });
const letter = (subject) => ({ ...LETTER, subject });

function ruleFor(address, change, email = 'me@firm.test') {
  const account = { email, sendAs: [], sendEnabled: true };
  return findBreach(policyWith(change), { account, recipients: [address], usedByConnection: 0, usedByAll: 0 })?.rule;
}

describe('comparing addresses', () => {
  const allowed = { allowedRecipientDomains: ['@Example.com,\r\n BÜCHER.example ;'] };

  test.each(['a@example.com', 'A@EXAMPLE.COM', 'a@eu.example.com', 'a@xn--bcher-kva.example', 'boss@firm.test'])(
    '%s is within the allowed domains',
    (address) => expect(ruleFor(address, allowed)).toBeUndefined(),
  );

  test.each(['a@evil-example.com', 'a@example.com.evil.test', 'example.com@evil.test', 'a@exаmple.com'])(
    '%s is not',
    (address) => expect(ruleFor(address, allowed)).toBe('recipient_domain'),
  );

  test('a public provider’s domain is not the user’s own', () => {
    expect(ruleFor('stranger@gmail.com', allowed, 'me@gmail.com')).toBe('recipient_domain');
    expect(ruleFor('Me@gmail.com', allowed, 'me@gmail.com')).toBeUndefined();
  });

  test.each(['eve@example.org', 'EVE+tag@Example.org', 'x@mail.rival.test'])('%s is blocked', (address) => {
    const blockedRecipients = ['"Eve, E." <Eve@example.org>\nrival.test'];
    expect(ruleFor(address, { blockedRecipients })).toBe('blocked_recipient');
    expect(ruleFor('steve@example.org', { blockedRecipients })).toBeUndefined();
  });

  test('a list with a wrong entry names it', () => {
    expect(() => policyWith({ allowedRecipientDomains: ['example.com, nonsense'] })).toThrow('“nonsense”');
  });
});

test('a connection’s policy can only tighten the app’s', () => {
  const app = policyWith({ allowedRecipientDomains: ['example.com'], blockedRecipients: ['a@example.com'] });
  const looser = { mode: 'allow', allowedRecipientDomains: null, blockedRecipients: [], maxRecipients: 99 };
  expect(tighten(app, { ...looser, dailySendLimit: null, externalRecipientConfirmation: false })).toEqual(app);

  const stricter = { mode: 'drafts_only', maxRecipients: 2, dailySendLimit: 3 };
  const own = { ...stricter, allowedRecipientDomains: ['eu.example.com', 'other.test'], blockedRecipients: ['b.test'] };
  expect(tighten(app, own)).toMatchObject({
    ...stricter,
    allowedRecipientDomains: ['eu.example.com'],
    blockedRecipients: ['a@example.com', 'b.test'],
  });
});

describe.skipIf(dovecotMissing)('the policy, through send_message', () => {
  const setUp = useSending();

  async function expectRefused(agent, rule, args = LETTER) {
    const result = await agent.call('send_message', args);
    expect(result.data).toMatchObject({ code: 'send_policy_refused', rule });
    expect(result.own).toContain('create_draft');
  }

  test('each row refuses with its rule, at once, without a window, and never blocks drafting', async () => {
    const { agent, calls, seen, accountId } = await setUp({ connection: { waitSeconds: 1 } });
    const under = (change) => calls.updateRules({ policy: policyWith(change) });
    await under({ mode: 'drafts_only' });
    await expectRefused(agent, 'drafts_only');
    expect((await agent.call('create_draft', LETTER)).isError).toBeFalsy();

    await under({ allowedRecipientDomains: ['example.org'] });
    await expectRefused(agent, 'recipient_domain', { ...LETTER, to: ['"ada@example.org" <eve@evil.test>'] });
    await expectRefused(agent, 'recipient_domain', { ...LETTER, bcc: ['eve@evil.test'] });
    await under({ blockedRecipients: ['example.org'] });
    await expectRefused(agent, 'blocked_recipient');
    await under({ maxRecipients: 2 });
    await expectRefused(agent, 'recipient_limit', { ...LETTER, cc: ['b@example.org'], bcc: ['c@example.org'] });

    await under({});
    const { connectionId } = agent;
    await calls.updateConnection({ connectionId, settings: { policy: { mode: 'drafts_only' } } });
    await expectRefused(agent, 'drafts_only');
    await calls.updateConnection({ connectionId, settings: { policy: {}, muted: true } });
    await expectRefused(agent, 'confirm');
    await calls.updateConnection({ connectionId, settings: { muted: false } });
    await calls.updateAccount({ accountId, preferences: { sendEnabled: false } });
    await expectRefused(agent, 'send_disabled');
    await calls.updateRules({ paused: true });
    expect((await agent.call('send_message', LETTER)).data.code).toBe('paused');
    expect(seen.requests).toEqual([]);
  });

  test('of 50 calls at once, only those within the daily limit wait for the window', async () => {
    const { agent, calls } = await setUp({ connection: { waitSeconds: 1 } });
    const results = await Promise.all(Array.from({ length: 50 }, (_, n) => agent.call('send_message', letter(`${n}`))));
    const outcomes = results.map(({ data }) => data.state ?? data.rule);
    expect(Object.groupBy(outcomes, String)).toEqual({
      pending: Array(20).fill('pending'),
      daily_limit: Array(30).fill('daily_limit'),
    });
    expect((await calls.getStatus()).pendingRequests).toBe(20);
  });

  test('50 calls at once from two connections pass neither daily limit', async () => {
    const connection = { maySendWithoutAsking: true };
    const policy = policyWith({ mode: 'allow', dailySendLimit: 4, totalDailySendLimit: 6 });
    const { agent, connect, smtp, reaches } = await setUp({ policy, connection, sentTo: LETTER.to });
    const agents = [agent, await connect(connection)];
    const results = await Promise.all(
      Array.from({ length: 50 }, (_, n) => agents[n % 2].call('send_message', letter(`${n}`))),
    );
    const passed = results.flatMap(({ isError }, n) => (isError ? [] : n));
    expect(passed).toHaveLength(6);
    for (const parity of [0, 1]) expect(passed.filter((n) => n % 2 === parity).length).toBeLessThanOrEqual(4);
    expect(results.filter(({ data }) => data.rule === 'daily_limit')).toHaveLength(44);
    for (const n of passed) await reaches(results[n].data.outboxId, 'sent');
    expect(smtp.received).toHaveLength(6);
  });

  test('a declined, cancelled or failed send uses no slot, and a sent one uses that day’s', async () => {
    const { agent, ask, queue, calls, smtp, reaches, clock } = await setUp({
      policy: policyWith({ dailySendLimit: 1 }),
    });
    clock.jump(DAY * 1.5 - (clock.now() % DAY));
    await calls.decline(answerTo((await ask(agent)).request));
    await calls.cancelSend({ outboxId: (await ask(agent)).request.outboxId });
    smtp.hooks.data = () => Promise.reject(smtpError(554, 'No'));
    await reaches(await queue(agent), 'failed');
    delete smtp.hooks.data;
    await reaches(await queue(agent), 'sent');
    await expectRefused(agent, 'daily_limit', letter('Second'));

    const sendAt = new Date(clock.now() + DAY).toISOString();
    const tomorrows = await queue(agent, { ...letter('Tomorrow'), sendAt });
    clock.jump(DAY);
    await reaches(tomorrows, 'sent');
    await expectRefused(agent, 'daily_limit', letter('Third'));
  });

  test('the user’s own send is outside the agents’ policy and counters', async () => {
    const policy = policyWith({ mode: 'drafts_only', totalDailySendLimit: 1 });
    const { agent, calls, asked, approve, reaches, queue } = await setUp({ policy });
    await calls.reviewDraft({ draftId: (await agent.call('create_draft', letter('Mine'))).data.draftId });
    const request = await asked();
    await approve(request);
    await reaches(request.outboxId, 'sent');
    await calls.updateRules({ policy: { ...policy, mode: 'confirm' } });
    await reaches(await queue(agent), 'sent');
  });
});
