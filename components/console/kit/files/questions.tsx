import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Panel } from '@/components/ui/panel';
import type { Answer as AnswerOf } from '@/lib/api/client';
import type { LayerChoice } from '@/lib/formats/options';
import type { SendProgress } from './send-file';

export type ImportAnswer = AnswerOf<'POST /missions/{id}/imports'>;
export type FileLayer = ImportAnswer['layers'][number];

/** The answers to the questions about a detector's boxes. */
export interface BoxChoices {
  image?: string;
  imageSize?: string;
  anchor?: 'corner' | 'centre';
  classes?: string;
}

/** What the operator has said about the file. */
export interface ImportChoices extends BoxChoices {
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
type ImportQuestion = (typeof importQuestions)[number];

/** A file that has been chosen, and is not yet imported. */
export interface PendingImport {
  choices: ImportChoices;
  layers: FileLayer[];
  progress?: SendProgress | { step: 'saving'; share?: number };
  /** What importing would do with the present choices. */
  checked?: ImportAnswer;
  /** The Idempotency-Key for confirming `checked`, so that confirming again stores nothing twice. */
  key?: string;
  question?: ImportQuestion;
  /** The server's question about boxes, with the answers that it offers. */
  boxQuestion?: {
    code: 'image-needed' | 'size-differs' | 'anchor-needed';
    message: string;
    images?: string[];
    imageSize?: string;
    isSizeAsked?: boolean;
  };
  /** The sheet or layer that looks like a track's log. */
  logLayer?: string;
  /** Or like the waypoints of a plan, of which no flight is made. */
  isPlan?: boolean;
  error?: string;
  /** The error may pass, so it is worth checking the same again. */
  retry?: boolean;
}

interface QuestionPanelProps {
  question: ImportQuestion;
  pending: PendingImport;
  onChange(choices: ImportChoices): void;
  /** Makes a flight of a file whose rows look like the positions of a drone. */
  onTrack?(): void;
}

/** What the file leaves open, with the likely answers as buttons. */
export function QuestionPanel({
  question,
  pending: { layers, choices, logLayer, isPlan },
  onChange,
  onTrack,
}: QuestionPanelProps): ReactElement {
  const t = useTranslations('imports.questions');
  const asked = layers.find(
    ({ needs }) => needs === (question === 'columns-needed' ? 'columns' : 'crs'),
  );

  const isLog = question === 'track-log';
  const subject = isLog ? logLayer : asked?.name;
  const isAboutPlan = isLog && isPlan;
  const leaveOutLog = (layer: string): void =>
    onChange({ ...choices, layers: { ...choices.layers, [layer]: { ignore: true } } });

  function answer(which: FileLayer[], change: (layer: FileLayer) => LayerChoice): void {
    const changed = which.map((layer) => [
      layer.name,
      { ...choices.layers[layer.name], ...change(layer) },
    ]);
    onChange({ ...choices, layers: { ...choices.layers, ...Object.fromEntries(changed) } });
  }

  return (
    <Panel
      title={t(isAboutPlan ? 'track-log.planTitle' : `${question}.title`)}
      aside={subject && <span className="text-sm wrap-anywhere text-muted">{subject}</span>}
      className="border-accent!"
    >
      <div className="grid justify-items-start gap-3 p-4 text-sm">
        {question === 'crs-needed' && <p>{asked?.doubt}</p>}
        {question !== 'crs-needed' && (
          <p>{t(isAboutPlan ? 'track-log.planText' : `${question}.text`)}</p>
        )}
        {isLog && (
          <div className="flex flex-wrap gap-2">
            {onTrack && !isPlan && (
              <Button variant="primary" onClick={onTrack}>
                {t('track-log.makeFlight')}
              </Button>
            )}
            {logLayer && (
              <Button
                variant={onTrack ? 'secondary' : 'primary'}
                onClick={() => leaveOutLog(logLayer)}
              >
                {t('track-log.leaveOut')}
              </Button>
            )}
            <Button onClick={() => onChange({ ...choices, as: 'detections' })}>
              {t('track-log.insist')}
            </Button>
          </div>
        )}
        {question === 'columns-needed' && asked && layers.length > 1 && (
          <Button onClick={() => answer([asked], () => ({ ignore: true }))}>{t('leaveOut')}</Button>
        )}
        {question === 'crs-needed' && asked && asked.suggestions.length > 0 && (
          <>
            <p className="text-muted">{t('crs-needed.text')}</p>
            <ul className="grid w-full gap-2">
              {asked.suggestions.map(({ crs, name, axes }) => (
                <li key={crs} className="grid">
                  <Button
                    className="flex-wrap justify-between! py-1.5 text-left"
                    onClick={() => answer([asked], () => ({ crs, axes }))}
                  >
                    {axes ? t('withSwap', { name }) : name}{' '}
                    <span className="font-normal text-muted">{crs}</span>
                  </Button>
                </li>
              ))}
            </ul>
          </>
        )}
        {question === 'axes-swapped' && (
          <div className="flex flex-wrap gap-2">
            <Button
              variant="primary"
              onClick={() =>
                answer(layers, ({ swapped }) => ({ axes: swapped ? undefined : 'swapped' }))
              }
            >
              {t('swap')}
            </Button>
            {!layers.some(({ swapped }) => swapped) && (
              <Button onClick={() => answer(layers, () => ({ axes: 'normal' }))}>
                {t('keep')}
              </Button>
            )}
          </div>
        )}
      </div>
    </Panel>
  );
}
