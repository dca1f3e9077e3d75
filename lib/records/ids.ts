import { AppError } from '@/lib/errors/app-error';

const kinds = {
  mission: { prefix: 'M-', digits: 3, largest: 2 ** 31 - 1 },
  zone: { prefix: 'Z-', digits: 3, largest: 2 ** 31 - 1 },
  scan: { prefix: 'S-', digits: 3, largest: 2 ** 31 - 1 },
  import: { prefix: 'I-', digits: 3, largest: 2 ** 31 - 1 },
  flight: { prefix: 'F-', digits: 3, largest: 2 ** 31 - 1 },
  exclusion: { prefix: 'X-', digits: 3, largest: 2 ** 31 - 1 },
  digList: { prefix: 'L-', digits: 3, largest: 2 ** 31 - 1 },
  pack: { prefix: 'P-', digits: 3, largest: 2 ** 31 - 1 },
  layer: { prefix: 'LY-', digits: 3, largest: 2 ** 31 - 1 },
  magneticRun: { prefix: 'MR-', digits: 3, largest: 2 ** 31 - 1 },
  photo: { prefix: 'PH-', digits: 5, largest: 2 ** 31 - 1 },
  target: { prefix: 'T-', digits: 5, largest: Number.MAX_SAFE_INTEGER },
  detection: { prefix: 'D-', digits: 5, largest: Number.MAX_SAFE_INTEGER },
};
type Kind = keyof typeof kinds;

/** The id that people and the API see, such as M-001, for a row's number. */
export function formatId(kind: Kind, number: number): string {
  return kinds[kind].prefix + String(number).padStart(kinds[kind].digits, '0');
}

export function tryIdNumber(kind: Kind, id: string): number | null {
  const { prefix, largest } = kinds[kind];
  const digits = id.slice(prefix.length);
  const wellFormed = id.toUpperCase().startsWith(prefix) && /^\d+$/.test(digits);
  return wellFormed && Number(digits) <= largest ? Number(digits) : null;
}

export function idNumber(kind: Kind, id: string): number {
  const number = tryIdNumber(kind, id);
  if (number === null) throw new AppError('not-found');
  return number;
}
