import { randomUUID } from 'node:crypto';
import type { Handlers } from '../../../shared/calls/call.ts';
import type { signInCalls } from '../../../shared/calls/sign-in.ts';
import { MINUTE } from '../../../shared/clock.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { startSignIn } from '../../accounts/sign-in.ts';
import { clientFor, saveClient } from '../../accounts/sign-in-clients.ts';
import { BUILT_IN_CLIENTS } from '../../providers/sign-in/built-in-clients.ts';
import { NO_KEYCHAIN } from '../../store/secrets.ts';
import type { Parts } from '../parts.ts';

const PATIENCE = 15 * MINUTE;

interface SignIn {
  id: string;
  cancel: AbortController;
  /** Null if it was cancelled. */
  outcome?: Promise<{ accountId: string } | null>;
}

export function signInHandlers({ mail, secrets, stopping }: Parts): Handlers<typeof signInCalls> {
  let latest: SignIn | undefined;

  return {
    getSignInClient({ provider }) {
      const client = clientFor(secrets, provider);
      return client ? { id: client.id, builtIn: BUILT_IN_CLIENTS.includes(client) } : null;
    },
    saveSignInClient: (client) => saveClient(secrets, client),

    async startSignIn({ provider, ...form }) {
      if (!secrets.available) throw new Refusal('not_supported', NO_KEYCHAIN);
      const client = clientFor(secrets, provider);
      if (!client) throw new Refusal('not_found', 'Register an app with the provider first.');
      latest?.cancel.abort();
      const signIn: SignIn = { id: randomUUID(), cancel: new AbortController() };
      latest = signIn;
      const cancelled = AbortSignal.any([signIn.cancel.signal, stopping]);
      const late = AbortSignal.timeout(PATIENCE);
      const { url, accountId } = await startSignIn(mail.accounts, client, form, AbortSignal.any([cancelled, late]));
      signIn.outcome = accountId.then(
        (id) => ({ accountId: id }),
        (error: unknown) => {
          if (cancelled.aborted) return null;
          throw late.aborted ? new Refusal('too_late', 'The browser did not come back. Start again.') : error;
        },
      );
      // The window may have closed, and never ask.
      signIn.outcome.catch(() => {});
      return { signInId: signIn.id, url };
    },
    awaitSignIn: ({ signInId }) => (latest?.id === signInId && latest.outcome) || null,
    cancelSignIn({ signInId }) {
      if (latest?.id === signInId) latest.cancel.abort();
    },
  };
}
