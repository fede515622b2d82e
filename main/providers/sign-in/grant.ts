import pLimit from 'p-limit';
import { z } from 'zod';
import { HOUR, MINUTE, SECOND, type Clock } from '../../../shared/clock.ts';
import { signInClient } from '../../../shared/sign-in.ts';
import type { TokenCredentials } from '../credentials.ts';
import type { Audience } from './dialects.ts';
import { DeniedError, SignInNeededError } from './errors.ts';
import type { OAuthClient, Tokens } from './oauth-client.ts';

/** A token is not handed out this close to its end. */
const MARGIN = 5 * MINUTE;
/** A refusal can pass, as when a company allows sign-ins only from its own network. */
const REST_AFTER_REFUSAL = 15 * MINUTE;

/** A refresh token works only for the client that it was given to. */
export const storedGrant = z.object({ client: signInClient, refreshToken: z.string() });
export type StoredGrant = z.infer<typeof storedGrant>;

/** A token, or without one the provider's refusal to give any. */
interface Answer {
  accessToken?: string;
  from: number;
  until: number;
}

/** The access that the user gave to one account. Access tokens stay in memory. */
export class Grant {
  readonly #client: OAuthClient;
  readonly #clock: Clock;
  readonly #keep: (grant: StoredGrant) => void;
  readonly #answers = new Map<Audience, Answer>();
  #refreshToken: string;
  /** One refresh at a time, as each may replace the token that the next one needs. */
  readonly #inTurn = pLimit(1);

  /** `keep` stores a replaced refresh token, before the access token that came with it is used. */
  constructor(client: OAuthClient, refreshToken: string, clock: Clock, keep: (grant: StoredGrant) => void) {
    this.#client = client;
    this.#refreshToken = refreshToken;
    this.#clock = clock;
    this.#keep = keep;
  }

  get stored(): StoredGrant {
    return { client: this.#client.registration, refreshToken: this.#refreshToken };
  }

  /** Throws `SignInNeededError`, or another `Refusal` if the provider does not answer. */
  async credentials(audience: Audience, refusedToken?: string): Promise<TokenCredentials> {
    const { accessToken } = await this.#inTurn(() => this.#current(audience, refusedToken) ?? this.#refresh(audience));
    if (!accessToken) throw new SignInNeededError(this.#client.registration.provider);
    return { accessToken, renew: () => this.credentials(audience, accessToken) };
  }

  #current(audience: Audience, refusedToken: string | undefined): Answer | undefined {
    const answer = this.#answers.get(audience);
    const now = this.#clock.now();
    if (!answer || now < answer.from || now >= answer.until) return undefined;
    return refusedToken && answer.accessToken === refusedToken ? undefined : answer;
  }

  async #refresh(audience: Audience): Promise<Answer> {
    const from = this.#clock.now();
    const tokens = await this.#client.refresh(this.#refreshToken, audience).catch((error: unknown) => {
      if (error instanceof DeniedError) return undefined;
      throw error;
    });
    if (tokens?.refresh_token) {
      this.#refreshToken = tokens.refresh_token;
      this.#keep(this.stored);
    }
    const answer = { accessToken: tokens?.access_token, from, until: from + usefulLife(tokens) };
    this.#answers.set(audience, answer);
    return answer;
  }
}

function usefulLife(tokens: Tokens | undefined): number {
  if (!tokens) return REST_AFTER_REFUSAL;
  return (tokens.expires_in === undefined ? HOUR : tokens.expires_in * SECOND) - MARGIN;
}
