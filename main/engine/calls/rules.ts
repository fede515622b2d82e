import type { Handlers } from '../../../shared/calls/call.ts';
import type { ruleCalls } from '../../../shared/calls/rules.ts';
import type { EngineStatus } from '../../../shared/status.ts';
import { needsAttention } from '../../sending/send.ts';
import { NO_KEYCHAIN } from '../../store/secrets.ts';
import type { Parts } from '../parts.ts';

function statusOf({ listener: { status }, secrets, state, rules, mail, sending: { outbox } }: Parts): EngineStatus {
  const { paused, doNotDisturb } = rules.get();
  return {
    server: 'origin' in status ? { url: `${status.origin}/mcp` } : status,
    keychainProblem: secrets.available ? undefined : NO_KEYCHAIN,
    sealProblem: state.problem,
    inDoubt: state.inDoubt,
    paused,
    doNotDisturb,
    accounts: mail.accounts.all().map(({ id, email }) => ({ id, email, sync: mail.sync.status(id) })),
    pendingRequests: outbox.inState('pending').length,
    queued: outbox
      .inState('queued')
      .map(({ id, frozen, dueAt = 0, retryAt = dueAt }) => ({ outboxId: id, subject: frozen.subject, dueAt: retryAt }))
      .toSorted((one, other) => one.dueAt - other.dueAt),
    needAttention: outbox.all().filter(needsAttention).length,
  };
}

export function ruleHandlers(parts: Parts): Handlers<typeof ruleCalls> {
  const { rules, state } = parts;
  return {
    getStatus: () => statusOf(parts),
    getRules: () => rules.get(),
    async updateRules(change) {
      const updated = rules.update(change);
      await state.anchor();
      return updated;
    },
    acceptState: () => state.accept(),
  };
}
