import type { Answer as AnswerOf } from '@/lib/api/client';
import type { LayerChoice } from '@/lib/formats/options';
import type { SendProgress } from './send-file';

export type ImportAnswer = AnswerOf<'POST /missions/{id}/imports'>;
export type FileLayer = ImportAnswer['layers'][number];

/** What the operator has said about the file. */
export interface ImportChoices {
  encoding?: string;
  layers: Record<string, LayerChoice>;
  correction?: boolean;
  as?: 'detections';
}

export const importQuestions = [
  'columns-needed',
  'crs-needed',
  'axes-swapped',
  'track-log',
] as const;
export type ImportQuestion = (typeof importQuestions)[number];

/** A file that has been chosen, and is not yet imported. */
export interface PendingImport {
  choices: ImportChoices;
  layers: FileLayer[];
  progress?: SendProgress | { step: 'saving'; share?: undefined };
  /** What importing would do with the present choices. */
  checked?: ImportAnswer;
  /** The Idempotency-Key for confirming `checked`, so that confirming again stores nothing twice. */
  key?: string;
  question?: ImportQuestion;
  /** The sheet or layer that looks like a track's log. */
  logLayer?: string;
  /** Or like the waypoints of a plan, of which no flight is made. */
  isPlan?: boolean;
  error?: string;
  /** The error may pass, so it is worth checking the same again. */
  retry?: boolean;
}
