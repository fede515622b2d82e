import { app, Menu, Tray } from 'electron';
import type { EngineStatus } from '../../shared/status.ts';
import { builtFile } from './pages.ts';
import { trayMenu, trayState, trayTooltip, type TrayActions, type TrayState } from './tray-menu.ts';

/** macOS tints an image whose name ends in Template to suit the menu bar. */
function icon(state: TrayState): string {
  return builtFile('icons', `tray-${state}${process.platform === 'darwin' ? 'Template' : ''}.png`);
}

export class StatusTray {
  readonly #tray = new Tray(icon('syncing'));
  readonly #actions: TrayActions;
  #shown = '';
  #pending = 0;

  constructor(actions: TrayActions) {
    this.#actions = actions;
    this.#tray.setContextMenu(Menu.buildFromTemplate(trayMenu(undefined, actions)));
    // On macOS a click opens the menu by itself.
    if (process.platform !== 'darwin') {
      this.#tray.on('click', () => (this.#pending > 0 ? actions.showRequest() : actions.openSettings()));
    }
  }

  show(status: EngineStatus | undefined, lacksKey: boolean): void {
    const state = trayState(status);
    const menu = trayMenu(status, this.#actions, lacksKey);
    const tooltip = trayTooltip(status);
    const shown = JSON.stringify([state, tooltip, menu, status?.queued]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#pending = status?.pendingRequests ?? 0;
    this.#tray.setImage(icon(state));
    this.#tray.setToolTip(tooltip);
    this.#tray.setContextMenu(Menu.buildFromTemplate(menu));
    if (process.platform === 'darwin') this.#tray.setTitle(this.#pending > 0 ? String(this.#pending) : '');
    app.setBadgeCount(this.#pending);
  }
}
