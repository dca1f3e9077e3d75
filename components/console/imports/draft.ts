import type { Sending } from '@/components/console/data/send-file';
import type { Answer as AnswerOf } from '@/lib/api/client';
import type { LayerChoice } from '@/lib/formats/options';

export type Answer = AnswerOf<'POST /missions/{id}/imports'>;
export type Layer = Answer['layers'][number];

/** What the operator has said about the file. */
export interface Choices {
  encoding?: string;
  layers: Record<string, LayerChoice>;
  correction?: boolean;
  as?: 'detections';
}

export const questions = ['columns-needed', 'crs-needed', 'axes-swapped', 'track-log'] as const;
export type Question = (typeof questions)[number];

/** A file that has been chosen, and is not yet imported. */
export interface Draft {
  choices: Choices;
  layers: Layer[];
  progress?: Sending | { step: 'saving'; share?: undefined };
  /** What importing would do with the present choices. */
  checked?: Answer;
  /** The Idempotency-Key for confirming `checked`, so that confirming again stores nothing twice. */
  key?: string;
  question?: Question;
  /** The sheet or layer that looks like a track's log. */
  logLayer?: string;
  /** Or like the waypoints of a plan, of which no flight is made. */
  isPlan?: boolean;
  error?: string;
  /** The error may pass, so it is worth checking the same again. */
  retry?: boolean;
}
