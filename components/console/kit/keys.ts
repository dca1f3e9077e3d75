import type { KeyboardEvent } from 'react';

/** React's event, or the browser's own. */
type KeyPress = KeyboardEvent | globalThis.KeyboardEvent;

const moves: Record<string, number> = { ArrowDown: 1, KeyJ: 1, ArrowUp: -1, KeyK: -1 };

function isPlain({ ctrlKey, metaKey, altKey, target }: KeyPress): boolean {
  const typing = (target as Element).closest(
    'dialog, textarea, select, input:not([type=checkbox])',
  );
  return !(ctrlKey || metaKey || altKey || typing);
}

/** A key pressed once, on its own, and not in a field or a dialog. One that is held down is none. */
export function isShortcut(event: KeyPress): boolean {
  return !event.repeat && isPlain(event);
}

/** How many rows a key moves down a list. Moving may repeat, as it decides nothing. */
export function moveFor(event: KeyboardEvent): number | undefined {
  return isPlain(event) ? moves[event.code] : undefined;
}
