import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../shared/clock.ts';
import { dovecotMissing } from '../support/dovecot.ts';
import { openWithKey } from '../support/profile.ts';
import { answerTo, LETTER, useSending } from './setup.ts';

const revoke = ({ calls, agent }) => calls.revokeConnection({ connectionId: agent.connectionId });
const pause = ({ calls }) => calls.updateRules({ paused: true });

describe.skipIf(dovecotMissing)('a change in the middle of a send', () => {
  const setUp = useSending();

  test.each([
    ['revoked', revoke, 'not_allowed'],
    ['paused', pause, 'paused'],
    [
      'narrowed',
      ({ calls, agent }) =>
        calls.updateConnection({ connectionId: agent.connectionId, settings: { scopes: ['send'] } }),
      'not_allowed',
    ],
  ])('an agent that is %s while its draft is being fetched raises no window', async (_name, change, code) => {
    const engine = await setUp({ proxied: true, connection: { waitSeconds: 1 } });
    const { agent, calls, proxy, seen } = engine;
    const messageId = (await agent.call('create_draft', LETTER)).data.draftId;
    proxy.onCommand = () => 'hold';
    agent.call('send_draft', { messageId }).catch(() => {});
    const outcome = async () => (await calls.listActivity({ tool: 'send_draft' })).entries[0]?.outcome;
    await expect.poll(outcome).toBe('started');
    await change(engine);
    proxy.release();
    await expect.poll(outcome).toBe(code);
    expect(seen.requests).toEqual([]);
  });

  test.each([
    ['cancelled', async ({ calls }) => calls.cancelSend({ outboxId: (await calls.listOutbox()).items[0].id })],
    ['held', revoke],
  ])('a message that is %s during the login to the server does not go', async (state, change) => {
    const engine = await setUp();
    const { agent, connect, queue, reaches, smtp } = engine;
    smtp.hooks.login = () => {
      delete smtp.hooks.login;
      return change(engine);
    };
    await reaches(await queue(agent), state);
    await reaches(await queue(await connect(), { ...LETTER, subject: 'Later' }), 'sent');
    expect(smtp.received).toHaveLength(1);
  });

  test('a message from a send-as address that was removed since is held', async () => {
    const { agent, calls, accountId, queue, clock, reaches } = await setUp({ undoSeconds: 60 });
    await calls.updateAccount({ accountId, preferences: { sendAs: ['desk@example.test'] } });
    const id = await queue(agent, { ...LETTER, from: 'desk@example.test' });
    await calls.updateAccount({ accountId, preferences: { sendAs: [] } });
    clock.jump(MINUTE);
    await reaches(id, 'held');
  });

  test('a change that the audit log cannot take is not made', async () => {
    const { agent, folder, ...profile } = await setUp();
    const db = await openWithKey(profile);
    db.exec("CREATE TRIGGER refuse BEFORE INSERT ON audit BEGIN SELECT RAISE(FAIL, 'No room'); END").close();
    expect((await agent.call('create_draft', LETTER)).own).toContain('nothing was done');
    expect(await folder('Drafts')).toEqual([]);
  });

  test('a request that the agent cancels while it is being saved as a draft ends as that draft', async () => {
    const { agent, ask, calls, proxy } = await setUp({ proxied: true });
    const { request } = await ask(agent);
    const { outboxId } = request;
    proxy.onCommand = () => 'hold';
    const saved = calls.saveAsDraft({ ...answerTo(request), note: 'I will finish it' });
    await agent.call('cancel_send', { outboxId });
    proxy.release();
    await saved;
    expect((await calls.listOutbox()).items).toEqual([]);
    expect((await agent.call('get_send_status', { outboxId })).own).toMatch(/saved it as draft.*I will finish it/);
  });

  test('a message that is being saved as a draft cannot be saved again, reviewed, discarded or sent', async () => {
    const { agent, ask, approve, calls, proxy, seen, folder } = await setUp({ proxied: true });
    const { request } = await ask(agent);
    const { outboxId } = request;
    await calls.decline(answerTo(request));
    await calls.reviewSend({ outboxId });
    proxy.onCommand = () => 'hold';
    const saved = calls.saveSendAsDraft({ outboxId });
    const others = Promise.allSettled([
      calls.saveSendAsDraft({ outboxId }),
      calls.reviewSend({ outboxId }),
      approve(seen.request),
      calls.discardSend({ outboxId }),
    ]);
    proxy.release();
    await saved;
    expect((await others).map(({ reason }) => reason?.code)).toEqual(Array(4).fill('too_late'));
    expect(await folder('Drafts')).toHaveLength(1);
  });

  test('an answer that the disk does not take leaves its note typed', async () => {
    const engine = await setUp();
    const { agent, ask, calls, item } = engine;
    const { request } = await ask(agent);
    const { outboxId } = request;
    const note = 'Tell her I may be late';
    await calls.keepTyped({ outboxId, typed: { note } });
    const db = await openWithKey(engine);
    db.exec("CREATE TRIGGER refuse BEFORE INSERT ON audit BEGIN SELECT RAISE(FAIL, 'No room'); END").close();
    await expect(calls.approve({ ...answerTo(request), warningsAcknowledged: false, note })).rejects.toThrow();
    expect(await item(outboxId)).toMatchObject({ state: 'pending', typed: { note } });
  });
});
