import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { MOST_OPEN_TICKETS, TICKET_LIFETIME, Tickets } from '../../main/mcp/tickets.ts';
import { VIEW_DATA } from '../../shared/views.ts';
import { scratchDir } from '../support/profile.ts';
import { letter, modern, statesOf, trustedAgent, usePracticeEngine, WITH_FORMS, WITH_VIEWS } from './setup.ts';

const engine = usePracticeEngine();
const VIEWS = modern(WITH_VIEWS);

const tokenFor = async (agent, message) => (await agent.call('preview_message', message))._meta[VIEW_DATA].token;
const commit = (agent, token) => agent.call('commit_message', { token });

test('the token goes to the card alone, and previewing sends nothing', async () => {
  const message = letter();
  const { _meta, text } = await (await engine.connect({}, VIEWS)).call('preview_message', message);
  expect(_meta[VIEW_DATA]).toMatchObject({ subject: message.subject, recipients: [{ address: message.to[0] }] });
  expect(text).not.toContain(_meta[VIEW_DATA].token);
  expect(await statesOf(engine, message)).toEqual([]);
});

test('a 2026 client without views gets a preview with no token, and the bare 403 for commit_message', async () => {
  const agent = await engine.connect({}, modern());
  expect((await agent.call('preview_message', letter()))._meta?.[VIEW_DATA]).toBeUndefined();
  await expect(commit(agent, 'any')).rejects.toThrow('permission_denied');
});

describe.each([
  ['2026', VIEWS],
  ['2025', {}],
])('under the default policy, for a %s client', (_era, options) => {
  test('commit_message only raises the window, and its token does not work twice', async () => {
    const agent = await engine.connect({ maySendWithoutAsking: true }, options);
    const message = letter();
    const token = await tokenFor(agent, message);
    const { request, result } = await engine.ask(agent, { token }, 'commit_message');
    expect(request.message.subject).toBe(message.subject);
    expect(await statesOf(engine, message)).toEqual(['pending']);
    await engine.calls.decline({ outboxId: request.outboxId, digest: request.digest });
    expect((await result).own).toMatch(/^Not sent/);

    expect((await commit(agent, token)).data.code).toBe('too_late');
    expect(await statesOf(engine, message)).toEqual(['declined']);
  });
});

describe('where the user lets a connection send without asking', () => {
  test('the card’s Send commits with no form, and once however often it is pressed', async () => {
    const agent = await trustedAgent(engine, {}, modern({ ...WITH_VIEWS, ...WITH_FORMS }));
    const message = letter({ allowDuplicate: true });
    const token = await tokenFor(agent, message);
    const results = await Promise.all([1, 2, 3].map(() => commit(agent, token)));
    expect(results.map(({ data }) => data.state ?? data.code).toSorted()).toEqual(['queued', 'too_late', 'too_late']);
    expect(await statesOf(engine, message)).toEqual(['queued']);
  });

  test('a made-up, foreign or old token sends nothing', async () => {
    const [agent, other] = [await trustedAgent(engine, {}, VIEWS), await trustedAgent(engine, {}, VIEWS)];
    const message = letter();
    const token = await tokenFor(agent, message);
    const results = [await commit(agent, ''), await commit(agent, 'made-up'), await commit(other, token)];
    engine.clock.jump(TICKET_LIFETIME);
    results.push(await commit(agent, token));
    expect(results.map(({ data }) => data.code)).toEqual(['too_late', 'too_late', 'too_late', 'too_late']);
    expect(await statesOf(engine, message)).toEqual([]);
  });

  test('a card does not send a signature or a file that changed after it was shown', async () => {
    const agent = await trustedAgent(engine, {}, VIEWS);
    const folder = scratchDir();
    const path = join(folder, 'notes.txt');
    writeFileSync(path, 'As shown');
    await engine.calls.updateRules({ attachmentFolders: [folder] });
    const withFile = await tokenFor(agent, letter({ attachments: [{ path }] }));
    writeFileSync(path, 'Swapped!');
    expect((await commit(agent, withFile)).data.code).toBe('conflict');

    const plain = await tokenFor(agent, letter());
    const sign = (signature) => engine.calls.updateAccount({ accountId: engine.accountId, preferences: { signature } });
    await sign('Sam');
    onTestFinished(() => sign(''));
    expect((await commit(agent, plain)).data.code).toBe('conflict');
  });

  test('a card does not outlast the access that it was built with', async () => {
    const agent = await trustedAgent(engine, {}, VIEWS);
    const [messageId] = /msg_\w+/.exec((await agent.call('search_messages', { limit: 1 })).text);
    const forward = letter({ reply: { messageId, mode: 'forward' } });
    const tokens = [await tokenFor(agent, forward), await tokenFor(agent, forward)];
    const narrow = (settings) => engine.calls.updateConnection({ connectionId: agent.connectionId, settings });
    await narrow({ accountAddresses: [] });
    expect((await commit(agent, tokens[0])).data.code).toBe('not_found');
    await narrow({ accountAddresses: null, scopes: ['send'] });
    expect((await commit(agent, tokens[1])).data.code).toBe('missing_scope');
  });
});

test('too many open tickets push out that connection’s oldest, and nobody else’s', () => {
  const tickets = new Tickets(engine.clock);
  const others = tickets.issue('other', 'theirs');
  const own = Array.from({ length: MOST_OPEN_TICKETS + 1 }, (_, index) => tickets.issue('own', index));
  expect([tickets.redeem('own', own[0]), tickets.redeem('own', own[1])]).toEqual([undefined, 1]);
  expect(tickets.redeem('other', others)).toBe('theirs');
});
