import { powerMonitor } from 'electron';
import { SECOND } from '../../shared/clock.ts';

const POLL_INTERVAL = 2 * SECOND;

/**
 * Linux has no lock events, and calls any running screen saver a lock. A bare X server blanks after ten idle minutes
 * with nothing to unlock, so only a desktop session is believed.
 */
const IS_LINUX_DESKTOP = process.platform === 'linux' && Boolean(process.env.XDG_CURRENT_DESKTOP);

function seemsLocked(): boolean {
  return (process.platform !== 'linux' || IS_LINUX_DESKTOP) && powerMonitor.getSystemIdleState(1) === 'locked';
}

/** Reports each change, and gives a function that tells whether the screen is locked now. */
export function watchScreenLock(changed: (locked: boolean) => void): () => boolean {
  let locked = seemsLocked();
  function set(now: boolean): void {
    if (now === locked) return;
    locked = now;
    changed(now);
  }
  powerMonitor.on('lock-screen', () => set(true));
  powerMonitor.on('unlock-screen', () => set(false));
  if (IS_LINUX_DESKTOP) setInterval(() => set(seemsLocked()), POLL_INTERVAL).unref();
  return () => locked;
}
