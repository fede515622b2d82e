import type { Handlers } from '../../../shared/calls/call.ts';
import type { outboxCalls } from '../../../shared/calls/outbox.ts';
import { freezeDraft } from '../../actions/email/freeze.ts';
import { cancelSend, discardSend, retrySend, saveSendAsDraft } from '../../approvals/outbox-actions.ts';
import { itemFor, listedSends } from '../../approvals/outbox-items.ts';
import { askUser, reviewSend } from '../../approvals/review.ts';
import { listAgentDrafts } from '../../mail/drafts/authors.ts';
import { fullReach } from '../../mail/read/visibility.ts';
import type { Parts } from '../parts.ts';

export function outboxHandlers({ approvals, mail }: Parts): Handlers<typeof outboxCalls> {
  const { outbox } = approvals;
  return {
    listOutbox() {
      const asked = new Set(outbox.inState('pending', 'queued', 'sending').map(({ frozen }) => frozen.sourceId));
      return {
        items: listedSends(outbox)
          .toReversed()
          .map((send) => itemFor(outbox, send)),
        drafts: listAgentDrafts(mail).filter(({ draftId }) => !asked.has(draftId)),
      };
    },
    readSend({ outboxId }) {
      const [action, parcel] = outbox.unpack(outbox.get(outboxId));
      return action.present(parcel);
    },
    cancelSend: async ({ outboxId }) => itemFor(outbox, await cancelSend(approvals, outboxId, 'Cancelled in Postern.')),
    retrySend: ({ outboxId }) => retrySend(approvals, outboxId),
    reviewSend: ({ outboxId }) => reviewSend(approvals, outboxId),
    reviewDraft: async ({ draftId }) => askUser(approvals, await freezeDraft(mail, fullReach(mail), draftId)),
    saveSendAsDraft: ({ outboxId }) => saveSendAsDraft(outbox, outboxId),
    discardSend: ({ outboxId }) => discardSend(outbox, outboxId),
  };
}
