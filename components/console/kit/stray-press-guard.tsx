'use client';

import { useEffect } from 'react';

const DOUBLE_TAP_MS = 500;
const SAME_SPOT_PX = 24;

/**
 * Whatever the first press of a double tap brings under the finger, the second does not press it.
 * Likewise Enter, held down, presses one button and not each that the focus then falls on.
 */
export function StrayPressGuard(): null {
  useEffect(() => {
    let first: { event: MouseEvent; control: Element | null; label?: string } | undefined;

    function onClick(event: MouseEvent): void {
      // The keyboard's clicks count 0, and a label passes its click on to its field.
      if (event.detail === 0 || event.timeStamp === first?.event.timeStamp) return;
      const control = (event.target as Element).closest('button, a, label');
      // Not every browser counts the taps of a finger.
      const second =
        first !== undefined &&
        (event.detail > 1 ||
          (matchMedia('(pointer: coarse)').matches &&
            event.timeStamp - first.event.timeStamp < DOUBLE_TAP_MS &&
            Math.hypot(event.x - first.event.x, event.y - first.event.y) < SAME_SPOT_PX));
      if (
        second &&
        control &&
        (control !== first?.control || control.textContent !== first.label)
      ) {
        event.preventDefault();
        event.stopPropagation();
      } else first = { event, control, label: control?.textContent };
    }

    function onKeyDown(event: KeyboardEvent): void {
      if (event.repeat && event.key === 'Enter') event.preventDefault();
    }

    window.addEventListener('click', onClick, true);
    window.addEventListener('keydown', onKeyDown, true);
    return () => {
      window.removeEventListener('click', onClick, true);
      window.removeEventListener('keydown', onKeyDown, true);
    };
  }, []);
  return null;
}
