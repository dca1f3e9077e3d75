'use client';

import { useFormatter, useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { useSave } from '@/components/console/kit/data/use-save';
import { IgnoredList, SkippedRows } from '@/components/console/kit/files/left-out';
import type {
  ImportAnswer,
  ImportChoices,
  PendingImport,
} from '@/components/console/kit/files/questions';
import { lazyMap } from '@/components/console/kit/map/lazy-map';
import { Button } from '@/components/ui/button';
import { Choice } from '@/components/ui/field';
import { FaultNotice, Notice } from '@/components/ui/notice';
import { Empty, Panel } from '@/components/ui/panel';
import type { Layer } from '@/lib/records/schemas/layer';
import type { Category } from '@/lib/records/vocabulary';
import { Differences, PhotoReport, UnknownTypes, Warnings } from './preview-parts';

const PreviewMap = lazyMap(async () => (await import('./preview-map')).PreviewMap);

const COUNTS = ['detections', 'zones', 'repeats', 'skippedCount'] as const;

type Consent = 'oldResults' | 'twice' | 'skip' | 'image';

interface PreviewPanelProps {
  answer: ImportAnswer;
  /** The flight that the file was dropped for, or ''. */
  flight: string;
  layer?: Layer;
  hasOldResults: boolean;
  pending: PendingImport;
  onChange(choices: ImportChoices): void;
  onConfirm(): void;
}

export function PreviewPanel({
  answer,
  flight,
  layer,
  hasOldResults,
  pending: { choices, progress, error },
  onChange,
  onConfirm,
}: PreviewPanelProps): ReactElement {
  const t = useTranslations('imports.preview');
  const format = useFormatter();
  // Consent is to one list of rows, and lapses when other choices give another.
  const [consents, setConsents] = useState<Partial<Record<Consent, ImportAnswer>>>({});
  const hasConsent = (to: Consent): boolean => consents[to] === answer;
  const consentBox = (to: Consent, text: string): ReactElement => (
    <Choice
      checked={hasConsent(to)}
      onChange={({ target }) =>
        setConsents({ ...consents, [to]: target.checked ? answer : undefined })
      }
    >
      {text}
    </Choice>
  );
  const { preview, detections, zones, repeats, skippedCount } = answer;
  const foundNothing = layer !== undefined && detections + repeats + skippedCount === 0;
  const usable = detections + zones + repeats > 0 || foundNothing;
  const { save, saving } = useSave({ queue: 'ordnance-types' });
  const isInOtherFlight = Boolean(answer.warnings?.inOtherFlights.length);
  const repeatsOldResults = hasOldResults && answer.flightId !== null && detections === 0;
  const holdsOnlyZones = zones > 0 && detections + repeats === 0;
  const skipWarning = holdsOnlyZones ? '' : flight ? t('skipStops', { flight }) : t('skipStopsAll');
  const mayImport =
    (!repeatsOldResults || hasConsent('oldResults')) &&
    !progress &&
    !saving &&
    (!answer.otherImage || hasConsent('image')) &&
    (skippedCount === 0 || hasConsent('skip')) &&
    (!isInOtherFlight || hasConsent('twice'));
  const locked = progress?.step === 'saving';

  // A new category can change what differs from the records, so a file with repeats is checked again.
  const [chosenFor, setChosenFor] = useState<ImportAnswer | null>(null);
  const checkAgain = useEffectEvent(() => onChange(choices));
  const isOutdated = chosenFor === answer && repeats > 0 && !saving;
  useEffect(() => {
    if (isOutdated) checkAgain();
  }, [isOutdated]);
  function chooseCategory(model: string, category: Category | null): Promise<boolean> {
    const body = { model, category };
    const saved = save(t('category', { model }), (api) => api('PUT /ordnance-types', { body }));
    return saved.finally(() => setChosenFor(answer));
  }

  return (
    <Panel title={t('title')} aside={<span className="text-xs text-muted">{t('notYet')}</span>}>
      <dl className="grid grid-cols-2 gap-px border-b border-line bg-line sm:grid-cols-4">
        {COUNTS.map((name) => (
          <div key={name} className="grid content-between bg-surface px-4 py-3">
            <dt className="text-xs text-muted">
              {name === 'repeats' && answer.flightId
                ? t('inFlight', { flight: answer.flightId })
                : t(`counts.${name}`)}
            </dt>
            <dd className="text-2xl font-semibold tabular-nums">{format.number(answer[name])}</dd>
          </div>
        ))}
      </dl>
      {preview && usable ? (
        <div className="h-96">
          <PreviewMap preview={preview} layer={layer} />
        </div>
      ) : (
        <Empty title={t('nothing')} text={t(skippedCount > 0 ? 'allBad' : 'noPlaces')} />
      )}
      {preview && preview.zonesNotDrawn > 0 && (
        <p className="border-t border-line px-4 py-2 text-xs text-muted">
          {t('zonesNotDrawn', { count: preview.zonesNotDrawn })}
        </p>
      )}
      {skippedCount > 0 && (
        <div className="border-t border-line">
          <h3 className="px-4 pt-3 text-sm font-medium text-fault">
            {t('badRows', { count: skippedCount })}
          </h3>
          <SkippedRows {...answer} />
        </div>
      )}
      <PhotoReport answer={answer} />
      <IgnoredList ignored={answer.ignored} />
      <UnknownTypes answer={answer} locked={locked} onChoose={chooseCategory} />
      <Differences
        answer={answer}
        correction={choices.correction ?? false}
        locked={locked}
        onChange={(correction) => onChange({ ...choices, correction })}
      />
      {answer.warnings && <Warnings warnings={answer.warnings} />}
      {repeatsOldResults && (
        <div className="border-t border-line p-4">
          <Notice>{t('oldResults', { flight })}</Notice>
        </div>
      )}
      {(usable || skippedCount > 0) && (
        <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3 border-t border-line p-4">
          <div className="min-w-0 flex-1 basis-64">
            {layer &&
              answer.otherImage &&
              consentBox(
                'image',
                t('imageConsent', { image: answer.otherImage, layer: layer.filename }),
              )}
            {repeatsOldResults && consentBox('oldResults', t('oldConsent', { flight }))}
            {isInOtherFlight &&
              consentBox('twice', t('twiceConsent', { flight: answer.flightId ?? '' }))}
            {skippedCount > 0 ? (
              consentBox('skip', `${t('skipConsent', { count: skippedCount })} ${skipWarning}`)
            ) : (
              <p className="text-sm text-muted">
                {answer.flightId && `${t('resultsOf', { flight: answer.flightId })} `}
                {t(
                  foundNothing
                    ? 'foundNothing'
                    : detections + zones > 0
                      ? 'startUnreviewed'
                      : answer.corrected > 0
                        ? 'onlyCorrects'
                        : 'allRepeats',
                )}
              </p>
            )}
          </div>
          <Button
            variant="primary"
            aria-disabled={!mayImport}
            onClick={() => mayImport && onConfirm()}
          >
            {t(locked ? 'saving' : 'confirm')}
          </Button>
          <FaultNotice error={error} className="w-full" />
        </div>
      )}
    </Panel>
  );
}
