import { signInClient, type SignInClient, type SignInProvider } from '../../shared/sign-in.ts';
import { BUILT_IN_CLIENTS } from '../providers/sign-in/built-in-clients.ts';
import type { Secrets } from '../store/secrets.ts';

const secretName = (provider: SignInProvider): string => `sign-in client ${provider}`;

/** The user's own, or else this build's. */
export function clientFor(secrets: Secrets, provider: SignInProvider): SignInClient | undefined {
  const own = secrets.read(secretName(provider), provider);
  return own ? signInClient.parse(JSON.parse(own)) : BUILT_IN_CLIENTS.find((client) => client.provider === provider);
}

export function saveClient(secrets: Secrets, client: SignInClient): void {
  secrets.write(secretName(client.provider), client.provider, JSON.stringify(client));
}
