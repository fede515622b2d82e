import pLimit, { type LimitFunction } from 'p-limit';

const lines = new Map<string, LimitFunction>();

/** Runs `work` once all earlier work on the same subject has ended. */
export function inTurn<Result>(subject: string, work: () => Promise<Result>): Promise<Result> {
  const line = lines.get(subject) ?? pLimit(1);
  lines.set(subject, line);
  return line(async () => {
    try {
      return await work();
    } finally {
      if (line.pendingCount === 0) lines.delete(subject);
    }
  });
}
