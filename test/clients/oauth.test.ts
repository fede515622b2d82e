import { hash, randomBytes } from 'node:crypto';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { MINUTE, SECOND } from '../../shared/clock.ts';
import { http, rpc, usePracticeEngine } from '../protocol/setup.ts';
import { startTestEngine } from '../support/engine.ts';
import { decryptedBytes } from '../support/open-with-key.ts';
import { NEWEST, SDK_CLIENTS } from './sdk-clients.ts';
import { allow, browse, CALLBACK, enableOAuth, memoryProvider, signIn } from './sign-in.ts';

const engine = usePracticeEngine();
let url;
beforeAll(async () => void (url = await enableOAuth(engine.calls)));

const step = async () => (await engine.calls.getOAuth()).consent.step;
const statusWith = async (token, address = url) => (await http(address, { token, body: rpc('ping') })).status;
const toolsWith = async (token) =>
  (await http(url, { token, body: rpc('tools/list') })).json.result.tools.map(({ name }) => name);

const register = (metadata = {}) =>
  http(new URL('/register', url), { body: { redirect_uris: [CALLBACK], ...metadata } });

async function post(path, fields, address = url) {
  const response = await fetch(new URL(path, address), { method: 'POST', body: new URLSearchParams(fields) });
  return response.json();
}

/** A client's request to /authorize. An empty parameter counts as left out. */
async function application(params = {}, metadata = {}) {
  const code_verifier = randomBytes(32).toString('base64url');
  const client_id = params.client_id ?? (await register(metadata)).json.client_id;
  const query = new URLSearchParams({
    response_type: 'code',
    client_id,
    redirect_uri: metadata.redirect_uris?.[0] ?? CALLBACK,
    code_challenge: hash('sha256', code_verifier, 'base64url'),
    code_challenge_method: 'S256',
    scope: 'read write send',
    state: 'a b&c',
    resource: url,
    ...params,
  });
  return { client_id, code_verifier, open: (headers) => browse(new URL(`/authorize?${query}`, url), headers) };
}

async function invited(params, metadata) {
  await engine.calls.inviteClient();
  const client = await application(params, metadata);
  return { ...client, page: await client.open() };
}

async function approved(choices) {
  const { page, client_id, code_verifier } = await invited();
  await allow(engine, choices);
  const { code } = (await page.next()).redirect;
  const fields = { grant_type: 'authorization_code', code, client_id, code_verifier, redirect_uri: CALLBACK };
  return { client_id, redeem: (changed = {}) => post('/token', { ...fields, ...changed }) };
}

async function signedIn(choices) {
  const { client_id, redeem } = await approved(choices);
  const tokens = await redeem();
  const { connectionId } = (await engine.calls.getOAuth()).consent;
  const refresh = ({ refresh_token }, fields = {}) =>
    post('/token', { grant_type: 'refresh_token', refresh_token, client_id, ...fields });
  return { tokens, connectionId, refresh, redeem };
}

test('it is off by default, lasts over a restart, and closes its port when turned off', async () => {
  const first = await startTestEngine();
  expect(await first.calls.getOAuth()).toMatchObject({ enabled: false, server: undefined });
  const { accountId } = await first.calls.addPracticeAccount();
  const address = await enableOAuth(first.calls);
  const { held } = await signIn({ ...first, accountId }, NEWEST, address);
  await first.stop();
  const bytes = await decryptedBytes(first);
  expect(bytes).toContain('oauth_grant');
  for (const secret of [held.tokens.access_token, held.tokens.refresh_token].flatMap((token) =>
    token.split('.').slice(1),
  )) {
    expect(bytes + JSON.stringify(first.seen.logs)).not.toContain(secret);
  }

  const second = await startTestEngine({ profileDir: first.profileDir, keychain: first.keychain });
  onTestFinished(second.stop);
  expect(await statusWith(held.tokens.access_token, address)).toBe(200);
  await Promise.all([true, false].map((enabled) => second.calls.updateOAuth({ enabled })));
  await expect(statusWith(held.tokens.access_token, address)).rejects.toThrow(/ECONNREFUSED|ECONNRESET|hang up/);
  await second.calls.updateOAuth({ enabled: true, port: Number(new URL(second.url).port) });
  expect((await second.calls.getOAuth()).server.problem).toContain('is taken');
});

test('the two ports share no token, and only one speaks of OAuth', async () => {
  const { tokens } = await signedIn();
  const { token } = await engine.calls.createConnection({ name: 'Header' });
  expect([await statusWith(tokens.access_token), await statusWith(token, engine.url)]).toEqual([200, 200]);
  expect([await statusWith(token), await statusWith(tokens.access_token, engine.url)]).toEqual([401, 401]);
  expect(await statusWith(tokens.refresh_token)).toBe(401);
  expect((await http(engine.url)).headers['www-authenticate']).not.toContain('resource_metadata');
  for (const name of ['oauth-protected-resource/mcp', 'oauth-authorization-server']) {
    const status = async (address) => (await http(new URL(`/.well-known/${name}`, address), { method: 'GET' })).status;
    expect([await status(url), await status(engine.url)]).toEqual([200, 404]);
  }
  for (const headers of [{ host: 'rebound.invalid' }, { origin: 'https://page.invalid' }]) {
    expect((await http(new URL('/register', url), { headers, body: { redirect_uris: [CALLBACK] } })).status).toBe(403);
  }
});

describe('consent', () => {
  test('no request is heard before an invitation, after it lapses, or from an image', async () => {
    await engine.calls.endInvitation();
    const client = await application();
    const raised = engine.seen.opened.length;
    expect(await client.open()).toMatchObject({ status: 403, text: expect.stringContaining('Connect a client') });
    await engine.calls.inviteClient();
    expect((await client.open({ 'sec-fetch-dest': 'image' })).status).toBe(403);
    engine.clock.jump(10 * MINUTE);
    expect((await client.open()).status).toBe(403);
    expect(engine.seen.opened).toHaveLength(raised);
  });

  test('the browser gets a number and nothing to press, and a second request cannot replace the first', async () => {
    const { page, open } = await invited({}, { client_name: ` <b>Desk\u202E\n helper</b>${'!'.repeat(99)}` });
    const { request } = (await engine.calls.getOAuth()).consent;
    expect(request.clientName).toMatch(/^<b>Desk helper<\/b>!{42}$/);
    expect(engine.seen.opened.at(-1)).toBe('connect-client');
    expect(page.text).toContain(request.pairingCode);
    expect(page.text).not.toMatch(/<(form|button|input|a)\b|Desk/);
    expect((await page.next()).status).toBe(200);
    expect((await open()).text).toContain(request.pairingCode);
    expect((await (await application()).open()).status).toBe(409);
    expect((await engine.calls.getOAuth()).consent.request).toEqual(request);

    await engine.calls.endInvitation();
    expect((await page.next()).redirect).toEqual({ error: 'access_denied', state: 'a b&c', iss: new URL(url).origin });
    await invited();
    await expect(allow(engine, { requestId: request.id })).rejects.toThrow('That request has ended');
  });

  test('the user cannot give more than was asked for, and sending is never assumed', async () => {
    await invited({ scope: 'offline_access read' });
    await expect(allow(engine, { scopes: ['read', 'send'] })).rejects.toThrow('did not ask');
    await expect(allow(engine, { accountAddresses: [] })).rejects.toThrow('at least one account');
    await invited({ scope: '' });
    expect((await allow(engine)).scopes).toEqual(['read', 'write']);
  });

  test.each([
    [{ code_challenge: '' }, 'invalid_request'],
    [{ code_challenge_method: 'plain' }, 'invalid_request'],
    [{ response_type: 'token' }, 'unsupported_response_type'],
    [{ scope: 'admin' }, 'invalid_scope'],
    [{ resource: 'https://other.invalid/mcp' }, 'invalid_target'],
  ])('%j is sent back as %s, but never to a website', async (params, error) => {
    expect((await invited(params)).page.redirect).toMatchObject({ error, state: 'a b&c' });
    const { page } = await invited(params, { redirect_uris: ['https://site.invalid/back'] });
    expect(page).toMatchObject({ status: 400, location: null });
    expect(await step()).toBe('invited');
  });

  test('only a registered client and address are heard; a loopback port may differ', async () => {
    const { client_id } = (await register()).json;
    const altered = Buffer.from('{"redirect_uris":["http://127.0.0.1:9/callback"]}').toString('base64url');
    for (const params of [
      { client_id: client_id.replace(/^[^.]+/, altered) },
      { redirect_uri: `${CALLBACK}/other` },
      { redirect_uri: 'https://site.invalid/callback' },
    ]) {
      expect((await invited(params)).page).toMatchObject({ status: 400, location: null });
    }
    expect((await invited({ redirect_uri: 'http://127.0.0.1:10/callback' })).page.status).toBe(200);
    await invited({}, { redirect_uris: ['editor://mcp/callback'] });
    expect((await allow(engine)).returnsTo).toEqual({ kind: 'app', address: 'editor://mcp' });
  });

  test('registration refuses unsafe addresses and oversized metadata', async () => {
    for (const uri of [
      'http://site.invalid/',
      'javascript:alert(1)',
      'file:///x',
      `${CALLBACK}#x`,
      'https://a@b.invalid',
      '',
    ]) {
      expect((await register({ redirect_uris: [uri] })).json.error).toBe('invalid_redirect_uri');
    }
    for (const redirect_uris of [[], 'x', [CALLBACK + 'x'.repeat(4000)]]) {
      expect((await register({ redirect_uris })).json.error).toBe('invalid_client_metadata');
    }
    expect((await register({ logo_uri: 'x'.repeat(17_000) })).status).toBe(400);
  });
});

describe('tokens', () => {
  test('a code needs its verifier, client and address, and works once', async () => {
    const before = await engine.calls.listConnections();
    const { redeem } = await approved();
    for (const field of ['code', 'code_verifier', 'client_id', 'redirect_uri']) {
      expect((await redeem({ [field]: 'x'.repeat(43) })).error).toBe('invalid_grant');
    }
    expect(await engine.calls.listConnections()).toEqual(before);
    const tokens = await redeem();
    expect(tokens).toMatchObject({ token_type: 'Bearer', expires_in: 900, scope: 'read write send' });
    expect((await redeem()).error).toBe('invalid_grant');
    expect(await statusWith(tokens.access_token)).toBe(401);
  });

  test('a code lapses, and goes with its invitation', async () => {
    for (const end of [() => engine.clock.jump(2 * MINUTE), () => engine.calls.endInvitation()]) {
      const { redeem } = await approved();
      await end();
      expect((await redeem()).error).toBe('invalid_grant');
    }
  });

  test('each request has the scopes that both the token and the connection have', async () => {
    const { tokens, connectionId, refresh } = await signedIn({ name: 'Mine', scopes: ['read', 'write'] });
    const stored = (await engine.calls.listConnections()).find(({ id }) => id === connectionId);
    expect(stored).toMatchObject({ name: 'Mine', accountAddresses: [engine.email], maySendWithoutAsking: false });
    await engine.calls.updateConnection({ connectionId, settings: { scopes: ['read', 'send'] } });
    const tools = await toolsWith(tokens.access_token);
    expect(['get_thread', 'create_draft', 'send_message'].filter((name) => tools.includes(name))).toEqual([
      'get_thread',
    ]);

    expect((await refresh(tokens, { scope: 'send' })).error).toBe('invalid_scope');
    const narrow = await refresh(tokens, { scope: 'write send' });
    expect(narrow.scope).toBe('write');
    expect(await toolsWith(narrow.access_token)).not.toContain('get_thread');
    expect((await refresh(narrow)).scope).toBe('read write');
  });

  test('a refresh token rotates, and using a spent one revokes the connection', async () => {
    const { tokens, connectionId, refresh } = await signedIn();
    expect((await refresh(tokens, { client_id: 'other' })).error).toBe('invalid_grant');
    const [renewed, repeated] = await Promise.all([refresh(tokens), refresh(tokens)]);
    expect(repeated).toEqual(renewed);
    expect(renewed.refresh_token).not.toBe(tokens.refresh_token);
    expect(await statusWith(renewed.access_token)).toBe(200);

    engine.clock.jump(30 * SECOND);
    expect((await refresh(tokens)).error).toBe('invalid_grant');
    expect((await refresh(renewed)).error).toBe('invalid_grant');
    expect(await statusWith(renewed.access_token)).toBe(401);
    expect(engine.seen.notices.at(-1).title).toBe('Postern revoked a connection');
    expect((await engine.calls.listConnections()).map(({ id }) => id)).not.toContain(connectionId);
  });

  test.each(SDK_CLIENTS.slice(1, 3))('after 15 minutes the $sdk client refreshes by itself', async (kind) => {
    const agent = await signIn(engine, kind, url.replace('127.0.0.1', 'localhost'));
    const { access_token } = agent.held.tokens;
    engine.clock.jump(14 * MINUTE);
    expect(await statusWith(access_token)).toBe(200);
    engine.clock.jump(MINUTE);
    expect(await statusWith(access_token)).toBe(401);
    const answers = await Promise.all([1, 2, 3].map(() => agent.call('list_accounts')));
    for (const { text } of answers) expect(text).toContain(engine.accountId);
  });

  test.each([
    ['signing out', ({ tokens }) => post('/revoke', { token: tokens.refresh_token })],
    ['revoking', ({ connectionId }) => engine.calls.revokeConnection({ connectionId })],
    ['replacing the token', ({ connectionId }) => engine.calls.rotateConnection({ connectionId })],
    ['expiry', ({ connectionId }) => engine.calls.updateConnection({ connectionId, settings: { expiresAt: 1 } })],
  ])('%s ends both tokens', async (_, end) => {
    const client = await signedIn();
    await end(client);
    expect(await statusWith(client.tokens.access_token)).toBe(401);
    expect((await client.refresh(client.tokens)).error).toBe('invalid_grant');
  });
});

test('a client metadata document is fetched only during an invitation, and must name itself', async () => {
  const clientMetadataUrl = 'https://client.invalid/mcp.json';
  const fetched = [];
  async function fetchClientDocument({ href }) {
    fetched.push(href);
    return JSON.stringify({ client_id: clientMetadataUrl, client_name: 'Published', redirect_uris: [CALLBACK] });
  }
  const own = await startTestEngine({ fetchClientDocument });
  const { accountId } = await own.calls.addPracticeAccount();
  const address = await enableOAuth(own.calls);
  const open = (client_id) => browse(new URL(`/authorize?${new URLSearchParams({ client_id })}`, address));

  await open(clientMetadataUrl);
  await own.calls.inviteClient();
  for (const id of [
    'http://client.invalid/a',
    'https://client.invalid/',
    'https://a@client.invalid/a',
    'https://client.invalid/a/../b',
  ]) {
    expect((await open(id)).status).toBe(400);
  }
  expect(fetched).toEqual([]);
  expect((await open('https://copy.invalid/mcp.json')).text).toContain('names another client_id');
  for (let attempt = 0; attempt < 30; attempt++) await open('https://copy.invalid/mcp.json');
  expect(fetched).toHaveLength(16);

  for (const kind of SDK_CLIENTS.slice(1, 3)) {
    const agent = await signIn({ ...own, accountId }, kind, address, {
      authProvider: memoryProvider({ clientMetadataUrl }),
    });
    expect(agent.request).toMatchObject({ clientName: 'Published', describedAt: 'client.invalid' });
    expect(await agent.tools()).toContain('search_messages');
  }
});
