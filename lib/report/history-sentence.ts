import type { Translator } from '@/lib/i18n/catalogues';
import { outcomes } from '@/lib/records/dig-vocabulary';
import { sensors } from '@/lib/records/flight-vocabulary';
import type { HistoryEntry } from '@/lib/records/schemas/history';
import { categories, detectionStatuses, fieldNames, missionLabels } from '@/lib/records/vocabulary';

const shownFields = [
  'status',
  'location',
  ...missionLabels,
  'name',
  'lat',
  'lon',
  'radiusKm',
  'areaM2',
  'swathM',
  'accuracyM',
  'maxHeightM',
  'maxIntervalS',
  'gapToleranceM2',
  ...fieldNames,
  'positionErrorM',
  'attributes',
] as const;

/** What a history entry records, as a sentence. Who, when and why are the caller's to show. */
export function historySentence(
  { action, details, zoneId, detectionId, flightId, targetId }: HistoryEntry,
  t: Translator,
): string {
  function show(field: string, value: unknown): string {
    const status = field === 'status' && detectionStatuses.find((known) => known === value);
    const category = field === 'category' && categories.find((known) => known === value);
    const sensor = field === 'sensor' && !detectionId && sensors.find((known) => known === value);
    if (sensor) return t(`console.sensors.${sensor}`);
    if (status) return t(`console.status.${status}`);
    if (category) return t(`console.categories.${category}`);
    if (field === 'areaM2') return t('console.common.m2', { value: Math.round(Number(value)) });
    return value === null ? '—' : typeof value === 'object' ? JSON.stringify(value) : String(value);
  }

  const changes = shownFields.flatMap((field) => {
    const change = details[field];
    return Array.isArray(change)
      ? [`${t(`mission.fields.${field}`)} ${show(field, change[0])} → ${show(field, change[1])}`]
      : [];
  });
  const number = (name: string): number => Number(details[name] ?? 0);
  const outcome = outcomes.find((known) => known === details.outcome);
  const values = {
    list: String(details.list),
    layer: String(details.layer),
    outcome: outcome ? t(`digs.outcomes.${outcome}`) : '',
    decision: String(details.decision),
    id: detectionId ?? zoneId ?? String(details.id ?? ''),
    flight: flightId ?? '',
    target: targetId ?? '',
    targets: [details.targets].flat().join(', '),
    from: String(details.from),
    into: String(details.into),
    sensors: [details.sensors ?? details.sensor]
      .flat()
      .map((sensor) => show('sensor', sensor))
      .join(', '),
    fixes: number('fixes'),
    areaM2: number('areaM2'),
    changes: changes.join('; '),
    cause: String(details.cause),
    filename: String(details.filename),
    count: number('count'),
    share: number('share'),
    detections: number('detections'),
    zones: number('zones'),
    repeats: number('repeats'),
    skipped: number('skipped'),
    kept: number('kept'),
    added: number('added'),
    superseded: number('superseded'),
    thresholdNt: number('thresholdNt'),
  };
  return t(`mission.history.actions.${action}`, values);
}
