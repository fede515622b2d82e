import type { activityCalls } from '../../../shared/calls/activity.ts';
import type { Handlers } from '../../../shared/calls/call.ts';
import type { Undo } from '../../../shared/undo.ts';
import { countActivity, listActivity } from '../../access/activity.ts';
import { undoEventWrite } from '../../actions/calendar/undo.ts';
import { undoContactUpdate } from '../../contacts/edit.ts';
import { undoChange } from '../../mail/edits/undo.ts';
import { addSubjects } from '../activity-subjects.ts';
import type { Parts } from '../parts.ts';

function takeBack({ mail, collections, approvals }: Parts, undo: Undo): Promise<void> {
  if (undo.kind === 'calendar') return undoEventWrite(collections, approvals.checks, undo.steps);
  return undo.kind === 'contacts' ? undoContactUpdate(collections, undo.steps) : undoChange(mail, undo);
}

export function activityHandlers(parts: Parts): Handlers<typeof activityCalls> {
  const { state, audit, clock } = parts;
  return {
    listActivity({ withSubjects, ...filter }) {
      const log = listActivity(state.db, filter);
      return withSubjects ? { ...log, entries: addSubjects(parts, log.entries) } : log;
    },
    countActivity: ({ connectionId }) => countActivity(state.db, clock.now(), connectionId),
    undoActivity: ({ entryId }) => audit.undo(entryId, (undo) => takeBack(parts, undo)),
  };
}
