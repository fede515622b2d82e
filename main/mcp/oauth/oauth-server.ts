import { oauthSettings, type OAuthOverview, type OAuthSettings } from '../../../shared/calls/oauth.ts';
import { scope } from '../../../shared/connection.ts';
import { DEFAULT_PORT } from '../../../shared/status.ts';
import { Grants } from '../../access/grants.ts';
import type { Records } from '../../store/sealed-state.ts';
import type { Endpoint, Gate } from '../endpoint.ts';
import { httpError } from '../http-error.ts';
import { Listener } from '../listener.ts';
import { guarded } from '../routes.ts';
import type { Services } from '../services.ts';
import { ANSWER_PATH, authorize, collectAnswer } from './authorize.ts';
import { OAuthClients } from './clients.ts';
import { Consent } from './consent.ts';
import { documentFetcher, type DocumentFetcher } from './fetch-document.ts';
import { RESOURCE_METADATA_PATH, resourceMetadata, serverMetadata } from './metadata.ts';
import { OAuthFailure, oauthJson, readBody } from './protocol.ts';
import { TokenEndpoint, type TokenNeeds } from './token-endpoint.ts';

const DEFAULT_SETTINGS: OAuthSettings = { enabled: false, port: DEFAULT_PORT + 1 };

interface Needs extends Pick<TokenNeeds, 'state' | 'connections' | 'audit'> {
  services: Services;
  endpoint: Endpoint;
  fetchClientDocument?: DocumentFetcher;
}

/** The MCP endpoint again, behind OAuth. It has its own port, since some clients drop their header on seeing OAuth. */
export class OAuthServer {
  readonly consent: Consent;
  readonly #endpoint: Endpoint;
  readonly #settings: Records<OAuthSettings>;
  readonly #grants: Grants;
  readonly #clients: OAuthClients;
  readonly #tokens: TokenEndpoint;
  readonly #listener: Listener;

  constructor({ state, connections, audit, services, endpoint, fetchClientDocument = documentFetcher() }: Needs) {
    const { clock, shell } = services;
    const consent = (this.consent = new Consent(clock, shell));
    const grants = (this.#grants = new Grants(state, connections, clock));
    this.#endpoint = endpoint;
    this.#settings = state.records('oauth', oauthSettings);
    this.#clients = new OAuthClients(state, fetchClientDocument);
    this.#tokens = new TokenEndpoint({ state, connections, grants, consent, audit, clock, shell });
    this.#listener = new Listener(
      (request, closed) => guarded(services, request, () => this.#answer(request, closed)),
      shell,
    );
  }

  get settings(): OAuthSettings {
    return this.#settings.get('app') ?? DEFAULT_SETTINGS;
  }

  overview(): OAuthOverview {
    const { status } = this.#listener;
    const server = 'origin' in status ? { url: `${status.origin}/mcp` } : status;
    return {
      ...this.settings,
      server: this.settings.enabled ? server : undefined,
      consent: this.consent.state,
      grantedScopes: Object.fromEntries(this.#grants.all().map(({ connectionId, scopes }) => [connectionId, scopes])),
    };
  }

  update(change: Partial<OAuthSettings>): Promise<void> {
    this.#settings.put('app', { ...this.settings, ...change });
    this.consent.end();
    const lockedOut = this.settings.enabled ? [] : this.#grants.all();
    for (const { connectionId } of lockedOut) this.#endpoint.endSubscriptions(connectionId);
    return this.listen();
  }

  /** Opens or closes the port as the settings say. */
  listen(): Promise<void> {
    const { enabled, port } = this.settings;
    return enabled ? this.#listener.listenOn(port) : this.#listener.close();
  }

  async close(): Promise<void> {
    this.consent.end();
    await this.#listener.close();
  }

  async #answer(request: Request, closed: AbortSignal): Promise<Response> {
    // The origin is as the client spelled it, 127.0.0.1 or localhost, because it compares the metadata with that.
    const { origin, pathname } = new URL(request.url);
    if (pathname === '/mcp' || pathname === '/mcp/') return this.#endpoint.answer(request, closed, this.#gate(origin));
    try {
      return await this.#route(request, `${request.method} ${pathname}`, origin);
    } catch (error) {
      if (!(error instanceof OAuthFailure)) throw error;
      return oauthJson({ error: error.code, error_description: error.message }, 400);
    }
  }

  async #route(request: Request, route: string, origin: string): Promise<Response> {
    switch (route) {
      case `GET ${RESOURCE_METADATA_PATH}`:
      case 'GET /.well-known/oauth-protected-resource':
        return oauthJson(resourceMetadata(origin));
      case 'GET /.well-known/oauth-authorization-server':
        return oauthJson(serverMetadata(origin));
      case 'POST /register':
        return oauthJson(this.#clients.register(await readBody(request)), 201);
      case 'GET /authorize':
        return authorize(this.#clients, this.consent, request);
      case `GET ${ANSWER_PATH}`:
        return collectAnswer(this.consent, request);
      case 'POST /token':
        return this.#tokens.exchange(request);
      case 'POST /revoke':
        return this.#tokens.revoke(request);
      default:
        return httpError(404, 'not_found', 'The MCP endpoint is /mcp.');
    }
  }

  #gate(origin: string): Gate {
    return {
      authenticate: (token) => this.#grants.authenticate(token),
      challenge: `Bearer resource_metadata="${origin}${RESOURCE_METADATA_PATH}", scope="${scope.options.join(' ')}"`,
      advice: 'Sign in with OAuth. First choose “Connect a client” in Postern, under Connections.',
    };
  }
}
