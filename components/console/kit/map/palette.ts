import type { Sensor } from '@/lib/records/flight-vocabulary';
import type { DetectionStatus, ZoneStatus } from '@/lib/records/vocabulary';

// The dark theme's tokens, repeated because a canvas cannot read CSS variables.
export const colours = {
  ground: '#0a1114',
  ink: '#e6eeee',
  muted: '#9bafb3',
  accent: '#62cbd6',
  ok: '#62d196',
  fault: '#d9a8ff',
  hazard: '#ff8078',
  caution: '#f5c04a',
};

/** None is red, orange or yellow, which mean hazard, or green, which is CLEAR. */
export const sensorColours: Record<Sensor, string> = {
  camera: '#74b6ff',
  thermal: '#f0a3e0',
  magnetometer: '#5fdcd0',
  other: '#c5cfd2',
};

export const zoneColours: Record<ZoneStatus, string> = {
  THREAT: colours.hazard,
  SCANNING: colours.accent,
  CLEAR: colours.ok,
};

interface Mark {
  radius: number;
  color: string;
  weight: number;
  fillColor: string;
}

/** Size and fill tell the statuses apart without colour. Later ones are drawn over earlier ones. */
export const detectionMarks: Record<DetectionStatus, Mark> = {
  DISMISSED: { radius: 3, color: colours.muted, weight: 1.5, fillColor: colours.ground },
  REMOVED: { radius: 5, color: colours.accent, weight: 2, fillColor: colours.ground },
  UNREVIEWED: { radius: 5, color: colours.ground, weight: 1, fillColor: colours.caution },
  CONFIRMED: { radius: 6.5, color: '#ffffff', weight: 2, fillColor: '#f0443a' },
};

/** Three sensors that are each fairly sure give about this many points. */
const URGENT_PRIORITY = 150;

/** A priority as a share, for the size of a mark. Every confirmed target is fully urgent. */
export function urgencyOf(priority: number): number {
  return Math.min(1, priority / URGENT_PRIORITY);
}

/** A seed is inert, so none has a hazard's colour. Size and fill tell them apart too. */
export const seedMarks = {
  detected: { radius: 4, color: colours.accent, weight: 1, fillColor: colours.accent },
  dismissed: { radius: 6, color: colours.fault, weight: 2, fillColor: colours.ground },
  missed: { radius: 7, color: colours.ink, weight: 2, fillColor: colours.fault },
};
