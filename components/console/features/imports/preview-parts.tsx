'use client';

import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import type { ImportAnswer } from '@/components/console/kit/files/questions';
import { CategoryOptions } from '@/components/console/kit/forms/fields';
import { Dash } from '@/components/console/kit/values';
import { Choice, Select } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { Table, TableHead } from '@/components/ui/table';
import type { Difference, UnknownType, Warnings as Found } from '@/lib/records/schemas/import';
import { categories, fieldNames, type Category } from '@/lib/records/vocabulary';

/** How many photos the file's rows bring, and which of those that they name cannot be had. */
export function PhotoReport({ answer }: { answer: ImportAnswer }): ReactElement | null {
  const t = useTranslations('imports.photos');
  const { photos, missingPhotos, missingPhotoCount: missing } = answer;
  if (photos + missing === 0) return null;
  return (
    <div className="border-t border-line text-sm">
      <h3 className="px-4 py-3 font-medium">
        {t('found', { count: photos })}{' '}
        {missing > 0 && <span className="text-fault">{t('missing', { count: missing })}</span>}
      </h3>
      {missing > 0 && (
        <Table label={t('table')} className="max-h-48">
          <TableHead columns={[t('name'), t('why')]} />
          <tbody className="wrap-anywhere">
            {missingPhotos.map(({ ref, name, reason }, index) => (
              <tr key={index} className="align-top">
                <th scope="row" className="w-1/3 font-medium">
                  {name} {ref && <span className="font-normal text-muted">({ref})</span>}
                </th>
                <td>{reason}</td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </div>
  );
}

/** Resolves to whether the choice was saved. */
type Choose = (model: string, category: Category | null) => Promise<boolean>;

function TypeSelect({ type, onChoose }: { type: UnknownType; onChoose: Choose }): ReactElement {
  const t = useTranslations();
  const [category, setCategory] = useState(type.category);
  return (
    <Select
      label={t('imports.types.label', { model: type.model, count: type.count })}
      className="content-end! wrap-anywhere"
      value={category ?? ''}
      onChange={async ({ target }) => {
        const chosen = categories.find((known) => known === target.value) ?? null;
        setCategory(chosen);
        if (!(await onChoose(type.model, chosen))) setCategory(category);
      }}
    >
      <option value="">{t('imports.types.none')}</option>
      <CategoryOptions />
    </Select>
  );
}

/** Each ordnance model to which the file gives no category, for the operator to give it one. */
export function UnknownTypes({
  answer: { unknownTypes, unknownTypeCount },
  locked,
  onChoose,
}: {
  answer: ImportAnswer;
  locked: boolean;
  onChoose: Choose;
}): ReactElement | null {
  const t = useTranslations('imports.types');
  if (unknownTypes.length === 0) return null;
  return (
    <div className="grid gap-1 border-t border-line px-4 py-3 text-sm">
      <h3 className="font-medium">{t('title')}</h3>
      <p className="text-muted">{t('text')}</p>
      <div className="-mx-1 max-h-80 overflow-y-auto p-1">
        <fieldset disabled={locked} className="grid min-w-0 grid-cols-1 gap-3 sm:grid-cols-2">
          {unknownTypes.map((type) => (
            <TypeSelect key={type.model} type={type} onChoose={onChoose} />
          ))}
        </fieldset>
      </div>
      {unknownTypes.length < unknownTypeCount && (
        <p className="text-xs text-muted">
          {t('showing', { count: unknownTypes.length, total: unknownTypeCount })}
        </p>
      )}
    </div>
  );
}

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
  answer: ImportAnswer;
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
          <TableHead columns={[t('record'), t('value'), t('stored'), t('file')]} />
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

/** What confirming would do that the operator may not expect. */
export function Warnings({
  warnings: { signOffs, refsElsewhere, refsElsewhereCount, withoutFlight, inOtherFlights },
}: {
  warnings: Found;
}): ReactElement | null {
  const t = useTranslations('imports.warnings');
  if (signOffs.length + refsElsewhereCount + withoutFlight + inOtherFlights.length === 0)
    return null;
  return (
    <div className="grid gap-2 border-t border-line p-4">
      {inOtherFlights.map((other) => (
        <Notice key={other.flightId} tone="caution">
          {t('inOtherFlight', other)}
        </Notice>
      ))}
      {withoutFlight > 0 && <Notice>{t('withoutFlight', { count: withoutFlight })}</Notice>}
      {refsElsewhereCount > 0 && (
        <Notice>
          <p>{t('refs', { count: refsElsewhereCount })}</p>
          <details open={refsElsewhereCount <= 5} className="mt-1">
            <summary className="cursor-pointer py-1 text-muted">
              {t('which', { count: refsElsewhere.length, total: refsElsewhereCount })}
            </summary>
            <ul className="grid gap-0.5">
              {refsElsewhere.map((one, index) => (
                <li key={index}>{t('ref', one)}</li>
              ))}
            </ul>
          </details>
        </Notice>
      )}
      {signOffs.length > 0 && (
        <Notice tone="caution">
          <p className="font-medium">{t('signOffs', { count: signOffs.length })}</p>
          <ul className="mt-1 grid gap-0.5">
            {signOffs.map(({ zoneId, name, missionId, signedOffBy }) => (
              <li key={zoneId}>
                {t('signOff', {
                  zone: name ? `${zoneId} ${name}` : zoneId,
                  missionId,
                  signedOffBy,
                })}
              </li>
            ))}
          </ul>
        </Notice>
      )}
    </div>
  );
}
