import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { connect, createServer } from 'node:net';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Connections } from '../../main/access/connections.ts';
import { RateLimit, REQUEST_BURST, REQUESTS_PER_SECOND } from '../../main/access/rate-limit.ts';
import { LARGEST_REQUEST } from '../../main/mcp/endpoint.ts';
import { HOUR, SECOND } from '../../shared/clock.ts';
import { PRESETS } from '../../shared/connection.ts';
import { startTestEngine } from '../support/engine.ts';
import { http, letter, modernRequest, rpc, statesOf, usePracticeEngine } from './setup.ts';

const engine = usePracticeEngine();
const LIST = rpc('tools/list');
const SCOPES = [...PRESETS.send];

const issue = (settings = {}) => engine.calls.createConnection({ name: 'Agent', scopes: SCOPES, ...settings });
const refusal = (status, code) => ({ status, json: { error: { code, message: expect.any(String) } } });
const listed = async (token) =>
  (await http(engine.url, { token, body: LIST })).json.result.tools.map(({ name }) => name);

describe('the token', () => {
  test.each([
    ['GET', undefined],
    ['DELETE', undefined],
    ['POST', LIST],
    ['POST', rpc('no/such/method')],
    ['POST', [LIST]],
    ['POST', '{'],
  ])('is asked for before %s %j is looked at', async (method, body) => {
    for (const token of [undefined, 'pst_guess']) {
      const answer = await http(engine.url, { method, body, token });
      expect(answer).toMatchObject(refusal(401, 'unauthenticated'));
      expect(answer.headers['www-authenticate']).toMatch(/^Bearer/);
    }
  });

  test('counts in any spelling of the scheme, and nowhere but in its header', async () => {
    const { token } = await issue();
    const statusWith = async (headers, url = engine.url) => (await http(url, { body: LIST, headers })).status;
    expect(await statusWith({ authorization: `bearer  ${token} ` })).toBe(200);
    expect(await statusWith({ authorization: `Basic ${token}` })).toBe(401);
    expect(await statusWith({}, `${engine.url}?access_token=${token}`)).toBe(401);
  });

  test.each([
    ['expires', () => engine.clock.jump(HOUR)],
    ['is revoked', (connectionId) => engine.calls.revokeConnection({ connectionId })],
    ['is replaced', (connectionId) => engine.calls.rotateConnection({ connectionId })],
  ])('stops working as soon as it %s', async (_how, end) => {
    const { token, connectionId } = await issue({ expiresAt: engine.clock.now() + HOUR });
    expect(await listed(token)).toContain('get_message');
    await end(connectionId);
    expect(await http(engine.url, { token, body: LIST })).toMatchObject(refusal(401, 'unauthenticated'));
  });

  test('is not kept alive by a slow body', async () => {
    const { token, connectionId } = await issue();
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', expect: '100-continue' };
    const slow = httpRequest(engine.url, { method: 'POST', headers });
    await once(slow, 'continue');
    await engine.calls.revokeConnection({ connectionId });
    const [response] = await once(slow.end(JSON.stringify(LIST)), 'response');
    expect(response.resume().statusCode).toBe(401);
  });

  test('that cannot be looked up lists nothing and sends nothing', async () => {
    const { token } = await issue();
    const broken = vi.spyOn(Connections.prototype, 'active').mockImplementation(() => {
      throw new Error('disk I/O error');
    });
    const message = letter();
    const send = rpc('tools/call', { name: 'send_message', arguments: message });
    const answers = [await http(engine.url, { token, body: LIST }), await http(engine.url, { token, body: send })];
    broken.mockRestore();
    expect(answers).toMatchObject([refusal(500, 'internal_error'), refusal(500, 'internal_error')]);
    expect(await statesOf(engine, message)).toEqual([]);
  });
});

describe('web pages', () => {
  test.each(['evil.example', 'localhost.evil.example', '127.0.0.1.evil.example:80'])(
    'are refused under the name %s, token or not',
    async (host) => {
      const { token } = await issue();
      const refused = refusal(403, 'forbidden_host');
      expect(await http(engine.url, { token, body: LIST, headers: { host } })).toMatchObject(refused);
      expect(await http(`${engine.url}/server-card`, { method: 'GET', headers: { host } })).toMatchObject(refused);
    },
  );

  test.each(['https://evil.example', 'http://localhost:3000', 'http://localhost:62740', 'null', ''])(
    'are refused from the origin "%s"',
    async (origin) => {
      const { token } = await issue();
      await engine.calls.updateRules({ allowedOrigins: ['http://localhost:6274'] });
      for (const method of ['POST', 'OPTIONS']) {
        const answer = await http(engine.url, { token, method, headers: { origin } });
        expect(answer).toMatchObject(refusal(403, 'forbidden_origin'));
        expect(answer.headers['access-control-allow-origin']).toBeUndefined();
      }
    },
  );

  test('that the user allowed get through, and still need a token', async () => {
    const { token } = await issue();
    const origin = 'http://localhost:6274';
    await engine.calls.updateRules({ allowedOrigins: ['HTTP://Localhost:6274/'] });
    const headers = { origin, 'access-control-request-headers': 'authorization' };
    expect(await http(engine.url, { method: 'OPTIONS', headers })).toMatchObject({
      status: 204,
      headers: { 'access-control-allow-origin': origin, 'access-control-allow-headers': 'authorization' },
    });
    const allowed = { status: 200, headers: { 'access-control-allow-origin': origin } };
    expect(await http(engine.url, { token, body: LIST, headers: { origin } })).toMatchObject(allowed);
    expect((await http(engine.url, { body: LIST, headers: { origin } })).status).toBe(401);
  });
});

describe('the body', () => {
  test.each([[[rpc('tools/call', { name: 'send_message' })]], [[]], ['null'], ['"text"'], ['{'], ['']])(
    '%j is not one message',
    async (body) => {
      const { token } = await issue();
      expect(await http(engine.url, { token, body })).toMatchObject(refusal(400, 'invalid_request'));
    },
  );

  test('may fill the limit but not pass it, whether its length is declared or not', async () => {
    const { token } = await issue();
    const padded = (size) => JSON.stringify(LIST).padEnd(size);
    expect((await http(engine.url, { token, body: padded(LARGEST_REQUEST) })).status).toBe(200);
    for (const headers of [{}, { 'transfer-encoding': 'chunked' }]) {
      const answer = await http(engine.url, { token, headers, body: padded(LARGEST_REQUEST + 1) });
      expect(answer).toMatchObject(refusal(413, 'too_large'));
    }
  });
});

describe('a tool that is not listed', () => {
  test.each(['send_message', 'Search_Messages', 'no_such_tool'])(
    '%s gets a Draft connection the bare 403, in either protocol',
    async (name) => {
      const { token } = await issue({ scopes: [...PRESETS.draft] });
      expect(await listed(token)).not.toContain(name);
      const params = { name, arguments: letter() };
      for (const request of [{ body: rpc('tools/call', params) }, modernRequest('tools/call', params)]) {
        const { status, json } = await http(engine.url, { token, ...request });
        expect({ status, json }).toEqual(refusal(403, 'permission_denied'));
      }
      expect(await statesOf(engine, params.arguments)).toEqual([]);
    },
  );

  test('is not reached by naming another in the header', async () => {
    const { token } = await issue({ scopes: [...PRESETS.draft] });
    const { headers, body } = modernRequest('tools/call', { name: 'send_message', arguments: letter() });
    const answer = await http(engine.url, { token, body, headers: { ...headers, 'mcp-name': 'list_accounts' } });
    expect(answer).toMatchObject(refusal(403, 'permission_denied'));
  });

  test('comes and goes with the stored scopes, under a client that stays connected', async () => {
    const { client, call, connectionId } = await engine.connect({ scopes: ['read'] });
    const grant = (scopes) => engine.calls.updateConnection({ connectionId, settings: { scopes } });
    const names = async () => (await client.listTools()).tools.map(({ name }) => name);
    await grant(['send']);
    expect(await names()).toContain('send_message');
    expect(await names()).not.toContain('list_accounts');
    await expect(call('list_accounts')).rejects.toThrow('permission_denied');
    await grant(['read']);
    expect((await call('list_accounts')).text).toContain(engine.accountId);
    const { entries } = await engine.calls.listActivity({ connectionId });
    expect(entries.map(({ outcome }) => outcome)).toEqual(['ok', 'permission_denied']);
  });
});

describe('the rate limit', () => {
  test('allows a burst, refills with time, and counts each connection alone', () => {
    let now = 0;
    const limit = new RateLimit({ now: () => now });
    const admitted = (id) => Array.from({ length: REQUEST_BURST + 9 }, () => limit.admit(id)).filter(Boolean).length;
    expect([admitted('a'), admitted('a'), admitted('b')]).toEqual([REQUEST_BURST, 0, REQUEST_BURST]);
    now += SECOND;
    expect(admitted('a')).toBe(REQUESTS_PER_SECOND);
    now += HOUR;
    expect(admitted('a')).toBe(REQUEST_BURST);
  });

  test('answers a call in words for the model, and other requests with 429', async () => {
    const { token, call, connectionId } = await engine.connect();
    const stopped = vi.spyOn(engine.clock, 'now').mockReturnValue(engine.clock.now());
    const admit = vi.spyOn(RateLimit.prototype, 'admit');
    onTestFinished(() => vi.restoreAllMocks());
    await listed(token);
    // Empties the engine's own bucket, which over HTTP would take seconds.
    while (admit.mock.contexts[0].admit(connectionId));

    const message = letter();
    expect(await call('send_message', message)).toMatchObject({ isError: true, data: { code: 'rate_limited' } });
    expect(await statesOf(engine, message)).toEqual([]);
    const answer = await http(engine.url, { token, body: LIST });
    expect(answer).toMatchObject({ ...refusal(429, 'rate_limited'), headers: { 'retry-after': '1' } });
    for (const name of ['list_accounts', 'no_such_tool'])
      await http(engine.url, { token, body: rpc('tools/call', { name }) });
    expect((await engine.calls.listActivity({ connectionId })).entries).toMatchObject([{ outcome: 'rate_limited' }]);
    stopped.mockRestore();
    engine.clock.jump(SECOND);
    expect((await call('list_accounts')).isError).toBeFalsy();
  });
});

describe('the port', () => {
  test('that is taken is reported, no other is used, and it is used once it is free', async () => {
    const other = createServer().listen(0, '127.0.0.1');
    await once(other, 'listening');
    const { port } = other.address();
    const { calls } = await startTestEngine({ port });
    expect((await calls.getStatus()).server).toEqual({ problem: expect.stringContaining(`Port ${port} is taken`) });
    await once(other.close(), 'close');
    await expect.poll(async () => (await calls.getStatus()).server).toEqual({ url: `http://127.0.0.1:${port}/mcp` });
  });

  test('survives a request that is not HTTP, and says what else is wrong', async () => {
    const { token } = await issue();
    const socket = connect(Number(new URL(engine.url).port), '127.0.0.1');
    await once(socket.end('EHLO there\r\n\r\n').resume(), 'close');
    expect(await http(engine.url, { token, method: 'GET' })).toMatchObject(refusal(405, 'method_not_allowed'));
    expect(await http(new URL('/sse', engine.url), { token, method: 'GET' })).toMatchObject(refusal(404, 'not_found'));
  });

  test('serves the server card without a token, and it says nothing of the user', async () => {
    const { status, headers, json } = await http(`${engine.url}/server-card`, { method: 'GET' });
    expect({ status, type: headers['content-type'] }).toEqual({
      status: 200,
      type: 'application/mcp-server-card+json',
    });
    expect(json).toMatchObject({ name: expect.stringMatching(/^[\w.-]+\/[\w.-]+$/), remotes: [{ url: engine.url }] });
    expect(json.description.length).toBeLessThanOrEqual(100);
    expect(JSON.stringify(json)).not.toContain(engine.email);
  });
});
