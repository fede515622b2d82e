import { readFileSync } from 'node:fs';
import type { Desktop } from '../support/desktop/desktop.ts';
import { waitFor } from '../support/desktop/wait-for.ts';

const LOCATE = readFileSync(new URL('locate.py', import.meta.url), 'utf8');

/** Apps that start on the desktop from now on describe their windows to a screen reader. */
export async function enableAccessibility(desktop: Desktop) {
  delete desktop.env.NO_AT_BRIDGE;
  Object.assign(desktop.env, { ACCESSIBILITY_ENABLED: '1', AT_SPI_BUS_ADDRESS: desktop.env.DBUS_SESSION_BUS_ADDRESS });
  await desktop.start('/usr/libexec/at-spi2-registryd', []);
}

/** Someone at a window, with a screen reader, a mouse and a keyboard. A packaged app lets nothing else in. */
export async function personAt(desktop: Desktop, title: string) {
  const window = await waitFor(`the window “${title}”`, () => desktop.findWindow(title));
  await desktop.xdotool('windowactivate', '--sync', window);

  /** Waits until the control is enabled and keeps still. */
  function find(name: string, index = 0) {
    const locate = () => desktop.run('/usr/bin/python3', '-c', LOCATE, title, name, String(index)).catch(() => '');
    return waitFor(`“${name}”`, async () => {
      const place = await locate();
      return place !== '' && place === (await locate()) && place.split(' ');
    });
  }
  // Settings ignores a click on what has only just come under the pointer.
  const click = async (name: string, index = 0) =>
    desktop.xdotool('mousemove', ...(await find(name, index)), 'sleep', 1.2, 'click', 1);
  return { find, click, type: (text: string) => desktop.xdotool('type', '--', text) };
}
