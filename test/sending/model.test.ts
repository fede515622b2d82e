import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { utcDay } from '../../main/approvals/send.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/clock.ts';
import { DEFAULT_POLICY } from '../../shared/policy.ts';
import { dovecotMissing } from '../support/dovecot.ts';
import { mcpClient } from '../support/engine.ts';
import { smtpError } from '../support/smtp.ts';
import { answerTo, dateOf, restart, useSending } from './setup.ts';

const SEEDS = [3, 5, 7];
const STEPS = 150;
const [KNOWN, OTHER] = ['ada@example.org', 'bob@example.org'];
const LIMITS = { ...DEFAULT_POLICY, dailySendLimit: 3, totalDailySendLimit: 4 };
const pick = (list, n) => list[n % list.length];

/** Plays the user, the agents and the mail server, and keeps its own books of what may be delivered. */
class World {
  policy = { ...LIMITS, mode: 'allow' };
  paused = false;
  agents = [];
  letters = [];
  /** By digest. */
  approvals = new Map();
  cancelled = new Set();
  /** The row that each review was made from. */
  reviewed = new Map();
  known = new Set([KNOWN]);
  deliveries = [];
  violations = [];

  constructor(engine) {
    this.engine = engine;
    engine.smtp.hooks.accepted = (message, drop) => {
      this.judge(message);
      if (this.losesReplies) drop();
    };
    // Unless it has a worse fault, the server puts one recipient off every other time, so that partial deliveries are common.
    let tries = 0;
    engine.smtp.hooks.recipient = (address) => {
      const code = address === OTHER && (this.refusal ?? (tries++ % 2 === 0 && 450));
      return code && Promise.reject(smtpError(code, 'No'));
    };
  }

  async addAgent(trusted) {
    this.agents.push({ ...(await this.engine.connect({ maySendWithoutAsking: trusted, waitSeconds: 1 })), trusted });
  }

  async items(...states) {
    const { items } = await this.engine.calls.listOutbox();
    return items.filter(({ state }) => states.length === 0 || states.includes(state));
  }

  /** The last look takes no turn of the event loop, so what the caller does next comes before any new attempt. */
  async betweenDeliveries() {
    while ((await this.items('sending')).length > 0) await sleep(5);
  }

  judge({ from, to, bytes }) {
    const { clock } = this.engine;
    const letter = this.letters[/Subject: Letter (\d+)/.exec(bytes)[1]];
    // Every version of a letter has a text of its own, and the latest approval of that text is the one that counts.
    const body = String(bytes).split('\r\n\r\n')[1].trim();
    const approval = [...this.approvals.values()].findLast(
      ({ message }) => message.subject === letter.subject && message.body === body && message.from.address === from,
    );
    const byAgent = !approval || approval.requestedBy !== undefined;
    const excepted = letter.agent.trusted && this.policy.mode === 'allow' && to.every((one) => this.known.has(one));
    for (const { address } of approval?.recipients ?? []) this.known.add(address);
    const sameLetter = this.deliveries.filter((earlier) => earlier.letter === letter);
    const messageId = /^Message-ID: (.*)/im.exec(bytes)[1];
    // Those who were put off get the same bytes as those who were not.
    const firstPart = sameLetter.find((earlier) => earlier.messageId === messageId);
    const faults = {
      unapproved: !approval && !excepted,
      otherRecipient: approval && !to.every((address) => approval.recipients.some((one) => one.address === address)),
      misdated: firstPart ? dateOf(bytes) !== firstPart.date : Math.abs(dateOf(bytes) - clock.now()) > MINUTE,
      twice: sameLetter.some((earlier) => earlier.to.some((address) => to.includes(address))),
      cancelled: this.cancelled.has(approval?.outboxId ?? letter.outboxId),
      revoked: byAgent && letter.agent.revoked,
      paused: byAgent && this.paused,
      draftsOnly: byAgent && this.policy.mode === 'drafts_only',
      blocked: byAgent && to.some((address) => this.policy.blockedRecipients.includes(address)),
    };
    for (const [fault, found] of Object.entries(faults)) if (found) this.violations.push(`${fault}: ${letter.subject}`);
    const counted = byAgent && sameLetter.length === 0;
    this.deliveries.push({
      letter,
      to,
      messageId,
      date: dateOf(bytes),
      outboxId: approval?.outboxId,
      day: counted && utcDay(clock.now()),
    });
  }

  /** Goes on as soon as the call is answered or its request is in the outbox. */
  async call(letter) {
    const { agent, subject, to } = letter;
    let answered = false;
    void agent
      .call('send_message', { to, subject, body: 'Hello', idempotencyKey: subject })
      .then(({ data }) => (letter.outboxId = data.outboxId ?? letter.outboxId))
      .catch(() => {})
      .finally(() => (answered = true));
    const over = async () => answered || (await this.items('pending')).some((item) => item.subject === subject);
    await expect.poll(over, { interval: 5 }).toBe(true);
  }
}

const refusalIsFine = (error) => expect(error.code).toMatch(/too_late|duplicate_send|send_policy_refused|conflict/);

const STEP = {
  async send(world, n) {
    const letter = { subject: `Letter ${world.letters.length}`, agent: pick(world.agents.slice(-3), n) };
    world.letters.push(Object.assign(letter, { to: pick([[KNOWN], [OTHER], [KNOWN, OTHER], [KNOWN, OTHER]], n) }));
    await world.call(letter);
  },
  retry: (world, n) => world.letters.length > 0 && world.call(pick(world.letters.slice(-4), n)),
  async approve(world, n) {
    const { engine, approvals, reviewed, violations } = world;
    // Sometimes a late click on a window that has moved on.
    const request = n % 5 === 0 ? pick(engine.seen.requests, n) : engine.seen.request;
    if (!request || request.warnings.length > 0) return;
    await engine.approve(request).then(() => approvals.set(request.digest, request), refusalIsFine);
    const earlier = approvals.has(request.digest) && reviewed.get(request.outboxId);
    if ((await world.items()).some(({ id }) => id === earlier)) violations.push(`two rows: ${request.message.subject}`);
  },
  async approveUnseen({ engine, violations }) {
    const { queue = [], outboxId } = engine.seen.request ?? {};
    const unseen = queue.find((line) => line.outboxId !== outboxId);
    if (unseen)
      await engine.approve(unseen, true).then(() => violations.push(`unseen: ${unseen.subject}`), refusalIsFine);
  },
  select: ({ engine: { seen, calls } }, n) => seen.request && calls.select(pick(seen.request.queue, n)),

  declineSeveral({ engine: { seen, calls } }, n) {
    const requests = seen.request?.queue.filter((_, index) => (index + n) % 3 === 0) ?? [];
    return calls.declineSeveral({ requests });
  },

  async comeAndGo({ engine: { calls } }, n) {
    await calls.updateRules({ doNotDisturb: n % 3 === 0 });
    await calls.screenChanged({ locked: n % 4 === 0 });
    await calls.putOff();
  },

  decline: ({ engine: { seen, calls } }) => seen.request && calls.decline(answerTo(seen.request)),
  async edit({ engine: { seen, calls } }, n) {
    if (!seen.request?.requestedBy) return;
    const edit = {
      to: pick([KNOWN, OTHER], n),
      cc: '',
      bcc: '',
      subject: seen.request.message.subject,
      body: `${n} ${seen.requests.length}`,
    };
    await calls.edit({ ...answerTo(seen.request), edit }).catch(refusalIsFine);
  },
  async cancel(world, n) {
    const outboxId = pick(await world.items('pending', 'queued', 'sending'), n)?.id;
    if (!outboxId) return;
    await world.engine.calls.cancelSend({ outboxId }).then(() => world.cancelled.add(outboxId), refusalIsFine);
  },
  async review(world, n) {
    const { calls, seen } = world.engine;
    const outboxId = pick(
      (await world.items()).filter(({ actions }) => actions.includes('review')),
      n,
    )?.id;
    if (outboxId)
      await calls
        .reviewSend({ outboxId })
        .then(() => world.reviewed.set(seen.request.outboxId, outboxId), refusalIsFine);
  },
  async revoke(world, n) {
    const agent = world.agents.splice(n % world.agents.length, 1)[0];
    await world.betweenDeliveries();
    agent.revoked = true;
    await world.engine.calls.revokeConnection({ connectionId: agent.connectionId });
    await world.addAgent(agent.trusted);
  },
  async changeRules(world, n) {
    await world.betweenDeliveries();
    const mode = pick(['allow', 'confirm', 'allow', 'confirm', 'allow', 'drafts_only', 'confirm'], n);
    world.policy = { ...LIMITS, mode, blockedRecipients: n % 4 === 0 ? [OTHER] : [] };
    world.paused = n % 9 === 0;
    await world.engine.calls.updateRules({ policy: world.policy, paused: world.paused });
  },
  async jump(world, n) {
    await world.betweenDeliveries();
    world.engine.clock.jump(pick([20 * SECOND, DAY, 11 * MINUTE, DAY, 2 * HOUR], n));
    await world.engine.calls.resumed();
  },
  async letMailGo(world) {
    const due = async () => (await world.items('queued')).filter(({ dueAt }) => dueAt <= world.engine.clock.now());
    // The second round is for whatever the first put off.
    for (let round = 0; round < 2; round++) {
      await STEP.jump(world, 0);
      await expect.poll(due, { interval: 10 }).toEqual([]);
    }
  },
  /** A pause holds nothing until it is due, so only the check before the attempt stands in its way. */
  async pauseAWhile(world, n) {
    await STEP.send(world, n);
    const { seen, calls } = world.engine;
    if (seen.request) await calls.select(seen.request.queue.at(-1));
    await STEP.approve(world, 1);
    await world.betweenDeliveries();
    const pause = (paused) => world.engine.calls.updateRules({ paused: (world.paused = paused) });
    await pause(true);
    await STEP.letMailGo(world);
    await pause(false);
  },
  changeServer(world, n) {
    const fault = pick(['none', 450, 'none', 550, 'none', 'lost reply'], n);
    world.losesReplies = fault === 'lost reply';
    world.refusal = fault > 0 ? fault : undefined;
  },
  async restart(world) {
    // A call that is cut off by its client withdraws its request, so none may be waiting.
    await world.engine.calls.putOff();
    const waiting = async () => (await world.items('pending')).map(({ id }) => id);
    const before = await waiting();
    world.engine = await restart(world.engine);
    expect(
      await world
        .items()
        .then((items) => items.filter(({ id, state }) => before.includes(id) && state === 'cancelled')),
    ).toEqual([]);
    expect(world.engine.seen.request?.queue.map(({ outboxId }) => outboxId).toReversed() ?? []).toEqual(
      await waiting(),
    );
    expect((await world.engine.calls.getStatus()).sealProblem).toBeUndefined();
    for (const agent of world.agents) Object.assign(agent, await mcpClient(world.engine.url, agent.token));
  },
};
const WEIGHTS = {
  send: 10,
  approve: 14,
  letMailGo: 10,
  jump: 3,
  retry: 3,
  changeRules: 2,
  review: 3,
  edit: 2,
  select: 3,
  pauseAWhile: 2,
};
const steps = fc.tuple(
  fc.oneof(...Object.keys(STEP).map((name) => ({ arbitrary: fc.constant(name), weight: WEIGHTS[name] ?? 1 }))),
  fc.nat(10_000),
);

describe.skipIf(dovecotMissing)('any order of events', () => {
  const setUp = useSending();

  test.each(SEEDS)('keeps every promise of the send path (seed %i)', { timeout: 180_000 }, async (seed) => {
    const world = new World(await setUp({ undoSeconds: 10, sentTo: [KNOWN], policy: { ...LIMITS, mode: 'allow' } }));
    const { clock } = world.engine;
    clock.jump(DAY - (clock.now() % DAY) + HOUR);
    for (const trusted of [true, false, false]) await world.addAgent(trusted);
    for (const [name, n] of fc.sample(fc.noBias(steps), { seed, numRuns: STEPS })) await STEP[name](world, n);

    await world.betweenDeliveries();
    clock.jump(7 * DAY);
    await expect.poll(() => world.items('pending', 'queued', 'sending')).toEqual([]);
    const { violations, deliveries, approvals } = world;
    expect(violations).toEqual([]);
    expect(deliveries.length).toBeGreaterThan(2);

    const items = await world.items();
    for (const { outboxId, message, recipients } of approvals.values()) {
      const reached = deliveries.filter(({ letter }) => letter.subject === message.subject).flatMap(({ to }) => to);
      const rows = items.filter(({ subject }) => subject === message.subject);
      const whole = recipients.every(({ address }) => reached.includes(address));
      expect(whole || rows.some(({ actions }) => actions.includes('review')), `${message.subject} is kept`).toBe(true);
      const state = rows.find(({ id }) => id === outboxId)?.state;
      const went = reached.length > 0;
      expect(rows.filter(({ requestedBy }) => !requestedBy).length, `${message.subject} has one row`).toBeLessThan(2);
      expect(state === 'sent' ? went : true, `${message.subject} is sent only if it went`).toBe(true);
      expect(state === 'failed' || state === 'cancelled' ? went : false, `${message.subject} went`).toBe(false);
    }
    const counted = deliveries.filter(({ day }) => day);
    const most = (key) => Math.max(...Object.values(Object.groupBy(counted, key)).map(({ length }) => length));
    expect(most(({ day }) => day)).toBeLessThanOrEqual(LIMITS.totalDailySendLimit);
    expect(most(({ day, letter }) => day + letter.agent.connectionId)).toBeLessThanOrEqual(LIMITS.dailySendLimit);
  });
});
