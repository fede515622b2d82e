import type { Handlers } from '../../../shared/calls/call.ts';
import type { systemCalls } from '../../../shared/calls/engine.ts';
import type { Parts } from '../parts.ts';

export function systemHandlers({
  listener,
  approvals: { presence, outbox },
  courier,
  mail,
  shell,
}: Parts): Handlers<typeof systemCalls> {
  return {
    async listenOn({ port }) {
      await listener.listenOn(port);
      shell.changed('status');
    },
    putOff() {
      outbox.typing.save();
      presence.passOverAll();
    },
    screenChanged: ({ locked }) => presence.setLocked(locked),
    resumed() {
      mail.sync.wake();
      courier.wake();
    },
  };
}
