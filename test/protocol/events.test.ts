import { createHmac, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isAllowedWebhook } from '../../main/mcp/events/webhooks.ts';
import { rules } from '../../shared/policy.ts';
import { rawMessage } from '../support/dovecot.ts';
import { http, letter, modernRequest, openStream, usePracticeEngine } from './setup.ts';

const engine = usePracticeEngine({ undoSeconds: 0 });
const MAIL = 'mail.received';
const FORBIDDEN = -32024;

const ask = async ({ token }, method, params) =>
  (await http(engine.url, { token, ...modernRequest(method, params) })).json;

/** Starts from now. Each call of the result gives the events since the last. */
async function poller(agent, name, args) {
  let cursor = null;
  async function next() {
    const { result } = await ask(agent, 'events/poll', { name, arguments: args, cursor });
    cursor = result.cursor;
    return result.events;
  }
  await next();
  return next;
}

/** Delivers a message to the inbox, and gives its id once it is synced. */
async function receive() {
  const word = `word${randomBytes(4).toString('hex')}`;
  const bytes = new Uint8Array(Buffer.from(rawMessage({ From: 'eve@example.org', Subject: word })));
  await engine.calls.addPracticeMail({ files: [{ name: 'new.eml', bytes }] });
  const reader = await engine.connect({ scopes: ['read'] });
  const found = async () => /msg_\w+/.exec((await reader.call('search_messages', { q: word })).text)?.[0];
  await expect.poll(found).toBeDefined();
  return found();
}

test.each([
  [['read'], [MAIL]],
  [['send'], ['send.outcome']],
  [['write'], []],
])('a connection with %j is offered %j, and no webhook', async (scopes, names) => {
  const agent = await engine.connect({ scopes });
  const { events } = (await ask(agent, 'events/list')).result;
  expect(events.map(({ name, delivery }) => [name, delivery])).toEqual(names.map((name) => [name, ['poll', 'push']]));
  const unlisted = names.includes(MAIL) ? 'send.outcome' : MAIL;
  expect(await ask(agent, 'events/poll', { name: unlisted, cursor: null })).toHaveProperty('error');
});

describe('new mail', () => {
  test('is told once, by ids alone, and drafts and flags are not new mail', async () => {
    const agent = await engine.connect();
    const next = await poller(agent, MAIL, { accountId: engine.email.toUpperCase() });
    const messageId = await receive();
    await agent.call('create_draft', letter());
    await agent.call('mark_messages', { messageIds: [messageId], flagged: true });
    expect((await next()).map(({ data }) => data)).toEqual([
      {
        accountId: engine.accountId,
        messageId,
        threadId: expect.stringMatching(/^thr_/),
        mailboxIds: [expect.stringMatching(/^mbx_/)],
      },
    ]);
    expect(await next()).toEqual([]);
    const { entries } = await engine.calls.listActivity({ connectionId: agent.connectionId, tool: 'receive_events' });
    expect(entries).toMatchObject([{ ids: [messageId] }]);
  });

  test('outside the connection’s reach does not even move its cursor', async () => {
    const agents = [
      await engine.connect({ hide: [{ accountId: engine.accountId, path: 'INBOX' }] }),
      await engine.connect({ accountAddresses: [] }),
    ];
    const { cursor } = (await ask(agents[0], 'events/poll', { name: MAIL, cursor: null })).result;
    await receive();
    for (const agent of agents) {
      expect((await ask(agent, 'events/poll', { name: MAIL, cursor })).result).toMatchObject({ events: [], cursor });
    }
    const named = { name: MAIL, arguments: { accountId: engine.accountId }, cursor };
    expect((await ask(agents[1], 'events/poll', named)).error.message).toContain('no such account');
  });

  test('that was hidden comes once the user shows its folder', async () => {
    const agent = await engine.connect({ hide: [{ accountId: engine.accountId, path: 'INBOX' }] });
    const next = await poller(agent, MAIL);
    const messageId = await receive();
    expect([await next(), await next()]).toEqual([[], []]);
    await engine.setHidden(agent, { accountId: engine.accountId, path: 'INBOX', hidden: false });
    expect(await next()).toMatchObject([{ data: { messageId } }]);
  });

  test('waits while agents are paused', async () => {
    const next = await poller(await engine.connect(), MAIL);
    const messageId = await receive();
    await engine.calls.updateRules({ paused: true });
    expect(await next()).toEqual([]);
    await engine.calls.updateRules({ paused: false });
    expect(await next()).toMatchObject([{ data: { messageId } }]);
  });

  test('after a cursor that means nothing any more starts afresh, and says that some may be missing', async () => {
    const { result } = await ask(await engine.connect(), 'events/poll', { name: MAIL, cursor: 'czzzzzzzzzz' });
    expect(result).toMatchObject({ events: [], truncated: true });
  });

  test('comes down an open stream, until the connection loses the scope', async () => {
    const { token, connectionId } = await engine.connect();
    const stream = await openStream(engine.url, token, 'events/stream', { name: MAIL, cursor: null });
    await expect.poll(() => stream.messages).not.toEqual([]);
    const messageId = await receive();
    await expect.poll(() => stream.messages.map(({ params }) => params?.data?.messageId)).toContain(messageId);
    await engine.calls.updateConnection({ connectionId, settings: { scopes: ['send'] } });
    await expect.poll(() => stream.ended).toBe(true);
  });
});

test('the outcome of a send is told to the connection that asked, and to no other', async () => {
  const agent = await engine.connect();
  const [own, others] = [await poller(agent, 'send.outcome'), await poller(await engine.connect(), 'send.outcome')];
  const outboxId = await engine.queue(agent, letter());
  await engine.reaches(outboxId, 'sent');
  const outcomes = ['queued', 'sent'].map((state) => ({ accountId: engine.accountId, outboxId, state }));
  expect((await own()).map(({ data }) => data)).toEqual(outcomes);
  expect(await others()).toEqual([]);
});

describe('a webhook', () => {
  const key = randomBytes(32);
  const subscribe = (agent, url) =>
    ask(agent, 'events/subscribe', {
      name: MAIL,
      delivery: { mode: 'webhook', url, secret: `whsec_${key.toString('base64')}` },
    });

  async function startReceiver() {
    const posts = [];
    const server = createServer(async (request, response) => {
      const raw = await text(request);
      const body = JSON.parse(raw);
      posts.push({ path: request.url, headers: request.headers, raw, body });
      response.end(JSON.stringify({ challenge: body.challenge }));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const eventsAt = (at) => posts.filter(({ path, body }) => path === at && body.eventId);
    return { origin: `http://127.0.0.1:${server.address().port}`, posts, eventsAt };
  }

  test('is refused, with no request made, unless the user allowed its address', async () => {
    const { origin, posts } = await startReceiver();
    const agent = await engine.connect();
    expect((await subscribe(agent, `${origin}/mine`)).error.code).toBe(FORBIDDEN);
    await engine.calls.updateRules({ webhookAddresses: [`${origin}/mine`] });
    for (const url of [`${origin}/theirs`, `${origin.replace('http', 'https')}/mine`]) {
      expect((await subscribe(agent, url)).error.code).toBe(FORBIDDEN);
    }
    expect(posts).toEqual([]);
  });

  test('gets signed events, and none once its token is revoked or replaced, or its address taken back', async () => {
    const { origin, eventsAt } = await startReceiver();
    const paths = ['/kept', '/revoked', '/replaced', '/taken-back'];
    const allow = (allowed) => engine.calls.updateRules({ webhookAddresses: allowed.map((path) => origin + path) });
    await allow(paths);
    const agents = await Promise.all(paths.map(() => engine.connect()));
    for (const [index, path] of paths.entries()) await subscribe(agents[index], origin + path);
    const counts = () => paths.map((path) => eventsAt(path).length);

    const messageId = await receive();
    await expect.poll(counts).toEqual([1, 1, 1, 1]);
    const [{ headers, raw, body }] = eventsAt('/kept');
    const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${raw}`;
    expect(headers['webhook-signature']).toBe(`v1,${createHmac('sha256', key).update(signed).digest('base64')}`);
    expect(body).toMatchObject({ name: MAIL, data: { messageId } });

    await engine.calls.revokeConnection({ connectionId: agents[1].connectionId });
    await engine.calls.rotateConnection({ connectionId: agents[2].connectionId });
    await allow(paths.slice(0, -1));
    // Two rounds, so that the others have had a whole one in which to go wrong.
    for (const count of [2, 3]) {
      await receive();
      await expect.poll(() => eventsAt('/kept')).toHaveLength(count);
    }
    expect(counts()).toEqual([3, 1, 1, 1]);
  });

  test.each([
    ['https://hooks.example/mine', true],
    ['https://HOOKS.example:443/mine/mail?agent=1', true],
    ['https://hooks.example/mineral', false],
    ['https://hooks.example/mine/../theirs', false],
    ['https://hooks.example/mine/..%2Ftheirs', false],
    ['https://hooks.example@evil.example/mine', false],
    ['https://whole.example/any/path', true],
    ['https://whole.example.evil.example/', false],
    ['https://whole.example:8443/', false],
    ['http://whole.example/', false],
    ['not an address', false],
  ])('at %s is allowed: %s', (url, expected) => {
    const allowed = rules.shape.webhookAddresses.parse([' HTTPS://Hooks.Example/mine/ ', 'https://whole.example']);
    expect(isAllowedWebhook(url, allowed)).toBe(expected);
  });
});
