import { DEFAULT_RULES, rules, type Rules, type SendPolicy } from '../../shared/policy.ts';
import type { Records, SealedState } from '../store/sealed-state.ts';

export type RulesChange = Partial<Omit<Rules, 'policy'>> & { policy?: Partial<SendPolicy> };

const BLOCK_LIST = 'policy.blockedRecipients';

const STRICTEST: Rules = {
  ...DEFAULT_RULES,
  paused: true,
  auditRetentionDays: 3650,
  policy: {
    mode: 'drafts_only',
    allowedRecipientDomains: [],
    blockedRecipients: [],
    maxRecipients: 1,
    dailySendLimit: 1,
    totalDailySendLimit: 1,
    externalRecipientConfirmation: true,
  },
};

/** Anyone may have been on a block list that was lost. */
function compensate(mended: Rules, lostFields: string[]): Rules {
  return lostFields.includes(BLOCK_LIST) ? { ...mended, policy: { ...mended.policy, mode: 'drafts_only' } } : mended;
}

/** The app-wide rules for agents. */
export class AppRules {
  readonly #records: Records<Rules>;

  constructor(state: SealedState) {
    this.#records = state.records('rules', rules, { fallback: STRICTEST, compensate });
    if (this.#records.get('app')) return;
    // Stored from the first start, so that rules which were lost cannot pass for rules that were never changed.
    state.transaction(() => {
      this.#records.put('app', state.inDoubt ? compensate(DEFAULT_RULES, [BLOCK_LIST]) : DEFAULT_RULES);
      if (state.inDoubt)
        state.report('seal', 'The policy was lost, so agents may only save drafts until you set it again.');
    });
  }

  get(): Rules {
    return this.#records.get('app') ?? STRICTEST;
  }

  update(change: RulesChange): Rules {
    const current = this.get();
    this.#records.put('app', { ...current, ...change, policy: { ...current.policy, ...change.policy } });
    return this.get();
  }
}
