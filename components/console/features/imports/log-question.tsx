import { useTranslations } from 'next-intl';
import { useState, type FormEvent, type ReactElement } from 'react';
import type { FileLayer as Layer } from '@/components/console/kit/files/questions';
import { SystemSelect } from '@/components/console/kit/files/reading-panel';
import { NumberInput, Options } from '@/components/console/kit/forms/fields';
import { Button } from '@/components/ui/button';
import { Select } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { DroppedFile, LogAnswers } from './dropped-file';

/** The columns that each question asks for, and the answers that need no field. */
const questions = {
  'times-needed': { columns: ['timeColumn'], plain: { flown: { untimed: 'flown' } } },
  'height-needed': { columns: ['heightColumn'], plain: { unchecked: { height: 'ignore' } } },
  'columns-needed': { columns: ['latColumn', 'lonColumn', 'positionColumn'], plain: {} },
  'axes-swapped': { columns: [], plain: { swap: { axes: 'swapped' }, keep: { axes: 'normal' } } },
  'not-a-track': { columns: [], plain: { isTrack: { as: 'track' } } },
  'crs-needed': { columns: [], plain: {} },
  'bad-rows': { columns: [], plain: {} },
} as const;
type Question = keyof typeof questions;

type PlainAnswer = 'flown' | 'unchecked' | 'swap' | 'keep' | 'isTrack';

interface LogQuestionProps extends NonNullable<DroppedFile['stop']> {
  /** What has been answered about this log so far. */
  earlier?: LogAnswers;
  isMosaic: boolean;
  onAnswer: (answers: LogAnswers) => void;
  /** The operator says that the file is a list of finds. */
  onResults: () => void;
}

/** Why a file was not taken, with the ways to go on. */
export function LogQuestion({
  text,
  refusal,
  isFinal,
  earlier = {},
  isMosaic,
  onAnswer,
  onResults,
}: LogQuestionProps): ReactElement {
  const t = useTranslations('flights.questions');
  const [system, setSystem] = useState<LogAnswers>({});
  const code = (Object.keys(questions) as Question[]).find((known) => known === refusal.code);
  const question = code && questions[code];
  const layers = (refusal.layers ?? []) as Layer[];
  const layer = layers.find(({ needs }) => needs) ?? layers.find(({ ignored }) => !ignored);
  // No system places a picture that says nothing of where it lies.
  const mosaic = isMosaic &&
    refusal.isPlaced !== false && {
      system: null,
      doubt: null,
      suggestions: (refusal.suggestions ?? []) as Layer['suggestions'],
    };
  const headings = (refusal.columns as string[] | undefined) ?? layer?.headings ?? [];
  const columns = headings.length > 0 ? (question?.columns ?? []) : [];
  const asksSystem = (code === 'crs-needed' || code === 'bad-rows') && (mosaic || layer);
  const samples = new Map(Object.entries((refusal.samples ?? {}) as Record<string, string[]>));
  const asksHeight = code === 'height-needed' && columns.length > 0;
  // Only the server can say why it did not accept an answer about heights.
  const isAskedAgain = asksHeight && earlier.heightColumn !== undefined;
  const hasFields = columns.length > 0 || asksSystem;

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    onAnswer({ ...Object.fromEntries(new FormData(event.currentTarget)), ...system });
  }

  return (
    <form onSubmit={submit} className="col-span-full grid grid-cols-1 gap-3 pr-1 pb-1">
      <Notice tone={code ? 'accent' : 'fault'}>
        {code && !isAskedAgain && !isMosaic ? t(code) : text}
      </Notice>
      {hasFields && (
        <div className="grid gap-3 @xl:auto-cols-fr @xl:grid-flow-col">
          {columns.map((name) => (
            <Select
              key={name}
              name={name}
              label={t(name)}
              required={columns.length === 1}
              defaultValue={earlier[name]}
            >
              <option value="">{t('noColumn')}</option>
              <Options
                values={headings}
                labelOf={(heading) =>
                  [heading, samples.get(heading)?.join(' · ')].filter(Boolean).join(': ')
                }
              />
            </Select>
          ))}
          {asksHeight && (
            <NumberInput
              name="groundM"
              label={t('groundM')}
              hint={t('groundMHint')}
              defaultValue={earlier.groundM}
            />
          )}
          {asksSystem && (
            <SystemSelect
              layer={asksSystem}
              chosen={system.crs}
              onChange={({ crs, axes }) => setSystem({ crs, axes })}
            />
          )}
        </div>
      )}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {code === 'not-a-track' && (
          <Button size="sm" variant="primary" onClick={onResults}>
            {t('isResults')}
          </Button>
        )}
        {(question ? hasFields : !isFinal) && (
          <Button type="submit" size="sm" variant="primary">
            {t(question ? 'answer' : 'retry')}
          </Button>
        )}
        {Object.entries<LogAnswers>(question?.plain ?? {}).map(([name, answers]) => (
          <Button key={name} size="sm" onClick={() => onAnswer(answers)}>
            {t(name as PlainAnswer)}
          </Button>
        ))}
      </div>
    </form>
  );
}
