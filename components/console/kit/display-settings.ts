'use client';

import { useSyncExternalStore } from 'react';
import { coordinateFormats, type CoordinateFormat } from '@/lib/geo/format';

export const timeZones = ['utc', 'local'] as const;

interface DisplaySettings {
  coordinates: CoordinateFormat;
  time: (typeof timeZones)[number];
}

const STORAGE_KEY = 'console-display';
const defaults: DisplaySettings = { coordinates: 'decimal', time: 'utc' };
const listeners = new Set<() => void>();
let current: DisplaySettings | undefined;

function load(): DisplaySettings {
  try {
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}');
    return {
      coordinates:
        coordinateFormats.find((format) => format === stored.coordinates) ?? defaults.coordinates,
      time: timeZones.find((zone) => zone === stored.time) ?? defaults.time,
    };
  } catch {
    return defaults;
  }
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function changeDisplaySettings(change: Partial<DisplaySettings>): void {
  current = { ...(current ?? load()), ...change };
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(current));
  } catch {
    // Storage is switched off in this browser: the choice lasts until the page is left.
  }
  for (const listener of listeners) listener();
}

/** How this browser shows coordinates and times. */
export function useDisplaySettings(): DisplaySettings {
  return useSyncExternalStore(
    subscribe,
    () => (current ??= load()),
    () => defaults,
  );
}
