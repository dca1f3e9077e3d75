import {
  FileSearch,
  Image,
  LandPlot,
  Route,
  ScanSearch,
  Waypoints,
  type LucideIcon,
} from 'lucide-react';
import type { ImportAnswer } from '@/components/console/kit/files/questions';
import type { FileSender, SendProgress } from '@/components/console/kit/files/send-file';
import type { ApiError, Input } from '@/lib/api/client';
import type { PhotoTrack } from '@/lib/formats/track/photo-track';
import type { FileKind } from '@/lib/records/file-vocabulary';
import type { FlightSettings, Track } from '@/lib/records/schemas/flight';
import type { FileIdentity } from '@/lib/records/schemas/import';

interface KindRules {
  icon: LucideIcon;
  /** Logs are sent together, with their sensors' settings. An import is previewed, then confirmed. */
  storedAs: 'log' | 'layer' | 'import';
  /** Whether the file is paired with a flight that is there, or with a log of the same drop. */
  isPaired?: true;
  only?: 'zones';
}

export const kinds: Record<FileKind, KindRules> = {
  track: { icon: Route, storedAs: 'log' },
  results: { icon: FileSearch, storedAs: 'import', isPaired: true },
  zones: { icon: LandPlot, storedAs: 'import', only: 'zones' },
  plan: { icon: Waypoints, storedAs: 'import', only: 'zones' },
  mosaic: { icon: Image, storedAs: 'layer' },
  boxes: { icon: ScanSearch, storedAs: 'import' },
};

/** The sensors whose own mosaic covers ground, so that their flights need no track. */
export const mosaicSensors = ['camera', 'thermal'] as const;

/** The destination of results that belong to no flight. */
export const NO_FLIGHT = 'none';

export type LogAnswers = NonNullable<Input<'PUT /flights/{id}/track'>['query']>;

/** One file of a drop, from being identified to being stored or left out. */
export interface DroppedFile {
  key: string;
  sender: FileSender;
  /** It is `open` while it is for the operator to go on, and `stopped` at a question or a fault. */
  state: 'waiting' | SendProgress['step'] | 'open' | 'stopped' | 'saving' | 'done' | 'left';
  share?: number;
  identity?: FileIdentity;
  kind?: FileKind;
  /** The operator has said what it is. */
  isKindSaid?: boolean;
  /**
   * Where the operator said that it goes. A log goes to a flight's id, or to a sensor for a new
   * flight. A paired file goes to a flight's id, the key of a log, or `NO_FLIGHT`.
   * A mosaic goes to any of these. Boxes go to a layer's id, or the key of a mosaic.
   */
  to?: string;
  /** Set once a log or a mosaic is sent. With `key`, sending it again makes no second flight. */
  log?: { flight: string | FlightSettings; answers: LogAnswers; key: string };
  /** `refusal` is what the server said, which may be a question. */
  stop?: { text: string; refusal: ApiError['refusal']; isFinal: boolean };
  /** What came of it: a flight's track, an import, or findings for a dig list. */
  flown?: { flightId: string; track: Track | null };
  imported?: ImportAnswer;
  /** Set once a mosaic has arrived. It is `reading` until its layer is prepared. */
  layerId?: string;
  /** For a log that was made here, of a folder's photos. */
  photoFiles?: File[];
  photos?: Omit<PhotoTrack, 'gpx'>;
  listId?: string;
}

/** The flight that the drop was opened for, and which kind of file was asked for. */
export interface RequestedFile {
  flightId: string;
  kind: FileKind;
}

export function isSettled({ state }: DroppedFile): boolean {
  return state === 'done' || state === 'left';
}

export function isLog({ kind }: Pick<DroppedFile, 'kind'>): boolean {
  return kind !== undefined && kinds[kind].storedAs === 'log';
}

/** The share of a stored log's legs that cover nothing, where it is more than a take-off explains. */
export function idleShare({ flown }: DroppedFile): number | undefined {
  if (!flown?.track) return undefined;
  const { unjoined, fixes } = flown.track;
  const share =
    Object.values(unjoined).reduce((sum, legs) => sum + legs, 0) / Math.max(1, fixes - 1);
  return share >= 0.1 ? Math.min(share, 1) : undefined;
}

export function isIdentifying({ state, identity }: DroppedFile): boolean {
  return !identity && ['waiting', 'preparing', 'sending', 'reading'].includes(state);
}

export function isJob({ state, share }: DroppedFile): boolean {
  return state === 'reading' && share !== undefined;
}
