import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Dash } from '@/components/console/values';
import { Choice } from '@/components/ui/field';
import { Table } from '@/components/ui/table';
import type { Difference } from '@/lib/records/schemas/import';
import { categories, fieldNames } from '@/lib/records/vocabulary';
import type { Answer } from './draft';

const FIELDS = [...fieldNames, 'name'] as const;

function Row({ difference }: { difference: Difference }): ReactElement {
  const t = useTranslations();
  const { id, ref, attribute, stored, file } = difference;
  const field = attribute ? undefined : FIELDS.find((known) => known === difference.field);
  function shown(value: string | null): ReactElement | string {
    if (!value) return <Dash />;
    if (field === 'depthM') return t('imports.differences.metres', { value: Number(value) });
    if (field === 'confidence') return t('imports.differences.share', { value: Number(value) });
    const category = field === 'category' && categories.find((known) => known === value);
    return category ? t(`console.categories.${category}`) : value;
  }
  return (
    <tr className="align-top">
      <th scope="row" className="font-medium">
        <span className="whitespace-nowrap">{id}</span>{' '}
        {ref && <span className="font-normal wrap-anywhere text-muted">{ref}</span>}
      </th>
      <td className="min-w-20 wrap-anywhere">
        {field ? t(`mission.fields.${field}`) : difference.field}
      </td>
      <td className="min-w-20 wrap-anywhere">{shown(stored)}</td>
      <td className="min-w-20 wrap-anywhere">{shown(file)}</td>
    </tr>
  );
}

interface DifferencesProps {
  answer: Answer;
  correction: boolean;
  locked: boolean;
  onChange(correction: boolean): void;
}

/** What the file says otherwise than the records, and the offer to take it as a correction. */
export function Differences({
  answer: { differences, differenceCount, newSightings },
  correction,
  locked,
  onChange,
}: DifferencesProps): ReactElement | null {
  const t = useTranslations('imports.differences');
  if (differenceCount + newSightings === 0 && !correction) return null;
  return (
    <div className="border-t border-line text-sm">
      {/* The tick box comes first, so that it stays where it is when the text below it changes. */}
      <div className="grid gap-1 px-4 py-3">
        <h3 className="font-medium">{t('title')}</h3>
        <Choice
          checked={correction}
          disabled={locked}
          onChange={({ target }) => onChange(target.checked)}
        >
          {t('correction')}
        </Choice>
        {newSightings > 0 && (
          <p className="text-muted">{t('sightings', { count: newSightings })}</p>
        )}
        {(differenceCount > 0 || correction) && (
          <p className="text-muted">
            {t(correction ? 'taken' : 'notTaken', { count: differenceCount })}
          </p>
        )}
      </div>
      {differenceCount > 0 && (
        <Table label={t('table')} className="max-h-72">
          <thead>
            <tr>
              {(['record', 'value', 'stored', 'file'] as const).map((heading) => (
                <th key={heading} scope="col">
                  {t(heading)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {differences.map((difference, index) => (
              <Row key={index} difference={difference} />
            ))}
          </tbody>
        </Table>
      )}
      {differences.length < differenceCount && (
        <p className="border-t border-line px-4 py-2 text-xs text-muted">
          {t('showing', { count: differences.length, total: differenceCount })}
        </p>
      )}
    </div>
  );
}
