import { HOUR } from '../../shared/clock.ts';
import { errorFacts } from '../../shared/error-facts.ts';
import { tidyItemVersions } from '../collections/versions.ts';
import { tidyDrafts } from '../mail/drafts/tidy.ts';
import type { Parts } from './parts.ts';

/** Forgets what has outlived its retention: now, each hour, and when accounts or rules change. Returns its stop. */
export function startUpkeep({
  state,
  audit,
  rules,
  approvals: { outbox },
  provenance,
  mail,
  collections,
  shell,
}: Parts): () => void {
  function tidy(): void {
    // Retention periods and accounts that the user has not reviewed must not delete anything.
    if (state.problem) return;
    try {
      audit.forgetOlderThan(rules.get().auditRetentionDays);
      outbox.forgetOld();
      // An account can also be lost to damage. What it had not sent stays until the user has dealt with it.
      for (const send of outbox.all()) {
        if (send.frozen.accountEmail && !mail.accounts.get(send.frozen.accountId) && outbox.isSpent(send))
          outbox.erase(send.id);
      }
      provenance.exposure.record.tidy(mail.accounts.all().map(({ id }) => id));
      tidyDrafts(mail);
      tidyItemVersions(mail);
      collections.logins.keepOnly(mail.accounts.all());
    } catch (error) {
      shell.log('upkeep.failed', errorFacts(error));
    }
  }
  tidy();
  state.onChange((kind) => (kind === 'account' || kind === 'rules') && tidy());
  const timer = setInterval(tidy, HOUR);
  return () => clearInterval(timer);
}
