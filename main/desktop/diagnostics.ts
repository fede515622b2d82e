import { release } from 'node:os';
import { app } from 'electron';
import type { EngineStatus } from '../../shared/status.ts';
import { lastLogLines } from './log.ts';

/** Fit for a public bug report: no address, subject or secret. */
export async function diagnostics(status: EngineStatus | undefined): Promise<string> {
  return [
    `Postern ${app.getVersion()}${app.isPackaged ? '' : ' (from source)'}`,
    `Electron ${process.versions.electron}, ${process.platform} ${release()} ${process.arch}`,
    ...(status ? describe(status) : ['Engine: not running']),
    '',
    ...(await lastLogLines(app.getPath('userData'), 200)),
  ].join('\n');
}

function describe(status: EngineStatus): string[] {
  return [
    `Server: ${'url' in status.server ? status.server.url : status.server.problem}`,
    `Keychain: ${status.keychainProblem ? 'unavailable' : 'ok'}; seal: ${status.sealProblem ? 'broken' : 'ok'}`,
    `Paused: ${status.paused}; do not disturb: ${status.doNotDisturb}`,
    `Sends: ${status.pendingRequests} pending, ${status.queued.length} queued, ${status.needAttention} need attention`,
    ...status.accounts.map(
      ({ id, sync, delayed }) =>
        `Account ${id}: ${sync.state}, ${sync.copied} of ${sync.total} messages, ${delayed} sends delayed`,
    ),
  ];
}
