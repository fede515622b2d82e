/** How to take back an agent's change. Stored with its audit entry, so it holds no mail text. */
export interface Undo {
  kind: 'move' | 'draft' | 'calendar' | 'contacts';
  /** JSON, parsed by the module that made it. */
  steps: unknown;
}
