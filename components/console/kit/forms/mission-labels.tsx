'use client';

import { useTranslations } from 'next-intl';
import { useId, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { Input } from '@/components/ui/field';
import { missionLabels, textLimits, type MissionLabel } from '@/lib/records/vocabulary';
import { Options } from './fields';

type Labels = Record<MissionLabel, string | null>;

/** A mission's client, funder and region. Each offers the names in use, which totals are grouped by. */
export function LabelInputs({ initial }: { initial?: Partial<Labels> }): ReactElement {
  const t = useTranslations('mission');
  const id = useId();
  const { data: known } = useApiQuery('GET /mission-labels', {});
  return (
    <div className="grid gap-x-3 gap-y-2 sm:grid-cols-2">
      {missionLabels.map((name) => (
        <div key={name} className="sm:first:col-span-2">
          <Input
            name={name}
            label={t(`fields.${name}`)}
            list={`${id}-${name}`}
            aria-describedby={id}
            autoComplete="off"
            maxLength={textLimits.name}
            defaultValue={initial?.[name] ?? ''}
          />
          <datalist id={`${id}-${name}`}>
            <Options values={known?.[name] ?? []} />
          </datalist>
        </div>
      ))}
      <p id={id} className="text-xs text-muted sm:col-span-2">
        {t('form.labelsHint')}
      </p>
    </div>
  );
}

export function readLabels(value: (name: string) => string): Labels {
  return { client: value('client'), funder: value('funder'), region: value('region') };
}
