import { expect } from 'vitest';
import { freePort } from '../support/dovecot.ts';
import { connectSdk, overHttp } from './sdk-clients.ts';

/** Never visited: the tests read the redirect instead of following it. */
export const CALLBACK = 'http://127.0.0.1:9/callback';

export async function enableOAuth(calls) {
  await calls.updateOAuth({ enabled: true, port: await freePort() });
  return (await calls.getOAuth()).server.url;
}

/** What an SDK client keeps between the steps of a sign-in. */
export function memoryProvider({ redirectUrl = CALLBACK, name = 'Desk helper', ...extra } = {}) {
  const held = {};
  return {
    held,
    redirectUrl,
    clientMetadata: { client_name: name, redirect_uris: [redirectUrl], token_endpoint_auth_method: 'none' },
    clientInformation: () => held.client,
    saveClientInformation: (client) => void (held.client = client),
    tokens: () => held.tokens,
    saveTokens: (tokens) => void (held.tokens = tokens),
    codeVerifier: () => held.verifier,
    saveCodeVerifier: (verifier) => void (held.verifier = verifier),
    discoveryState: () => held.discovery,
    saveDiscoveryState: (discovery) => void (held.discovery = discovery),
    redirectToAuthorization: (url) => void (held.opened = url),
    ...extra,
  };
}

/** Stands in for a browser. `redirect` holds the parameters of a redirect; `next` follows the page's refresh. */
export async function browse(url, headers = {}) {
  const response = await fetch(url, { redirect: 'manual', headers });
  const location = response.headers.get('location');
  const text = await response.text();
  return {
    status: response.status,
    text,
    location,
    redirect: location && Object.fromEntries(new URL(location).searchParams),
    next: () => browse(new URL(/url=([^"]+)/.exec(text)[1], url)),
  };
}

/** The user allows the request that is showing. */
export async function allow({ calls, accountId }, choices = {}) {
  const { request } = (await calls.getOAuth()).consent;
  const { id: requestId, clientName: name, scopes } = request;
  const { email } = (await calls.getStatus()).accounts.find(({ id }) => id === accountId);
  await calls.approveClient({ requestId, name, scopes, accountAddresses: [email], ...choices });
  return request;
}

/** Takes an SDK client from a bare address to a connection. */
export async function signIn(engine, kind, url, { authProvider = memoryProvider(), choices } = {}) {
  await engine.calls.inviteClient();
  const first = overHttp(kind, url, { authProvider });
  await expect(connectSdk(kind, first)).rejects.toThrow(/unauthorized/i);
  const page = await browse(authProvider.held.opened);
  const request = await allow(engine, choices);
  const { redirect } = await page.next();
  await first.finishAuth(redirect.code, redirect.iss);
  const { connectionId } = (await engine.calls.getOAuth()).consent;
  const agent = await connectSdk(kind, overHttp(kind, url, { authProvider }));
  return { ...agent, connectionId, request, held: authProvider.held };
}
