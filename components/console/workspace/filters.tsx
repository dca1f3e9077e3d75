'use client';

import { Search } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useRef, type ChangeEvent, type ReactElement } from 'react';
import { CategoryOptions, Options, useEarlyChoice } from '@/components/console/kit/forms/fields';
import { Button } from '@/components/ui/button';
import { Input, Select } from '@/components/ui/field';
import { limitNames, targetSorts, type TargetSort } from '@/lib/records/measures';
import type { DetectionFilters } from '@/lib/records/schemas/detection';
import { detectionStatuses } from '@/lib/records/vocabulary';
import type { MissionView } from '@/lib/survey/views/mission';
import type { Address } from './address';
import { useWorkspace } from './context';

export const filterNames = ['status', 'category', 'zone', 'q'] as const;

interface ListQuery {
  filters: DetectionFilters;
  /** It orders the targets, and hides none. */
  sort: TargetSort | undefined;
  cursor: string | undefined;
}

/** The server has checked the address that the page opened with, and the page writes only sound ones. */
export function listQueryOf(address: Address, { ignored }: MissionView): ListQuery {
  const usable = (name: string): string | undefined =>
    address.get(name) === ignored[name] ? undefined : address.get(name);
  const set = filterNames.flatMap((name) => (usable(name) ? [[name, usable(name)]] : []));
  const limits = limitNames.flatMap((name) => (usable(name) ? [[name, Number(usable(name))]] : []));
  const sort = targetSorts.find((known) => known === usable('sort'));
  return { filters: Object.fromEntries([...set, ...limits]), sort, cursor: usable('cursor') };
}

export function listQueryKey({ filters, sort, cursor }: ListQuery): string {
  return JSON.stringify([
    ...[...filterNames, ...limitNames].map((name) => filters[name]),
    sort,
    cursor,
  ]);
}

/** The filters live in the address, so a view can be bookmarked or sent to a colleague. */
export function Filters(): ReactElement {
  const t = useTranslations();
  const { zones, address, filters } = useWorkspace();
  const formRef = useRef<HTMLFormElement>(null);
  useEarlyChoice(formRef);

  // Back changes the search without the field being typed in.
  const search = useRef<HTMLInputElement>(null);
  const shown = useRef(filters.q);
  useEffect(() => {
    if (search.current && shown.current !== filters.q) search.current.value = filters.q ?? '';
    shown.current = filters.q;
  }, [filters.q]);

  function apply(form: HTMLFormElement | null): void {
    const typed = new FormData(form ?? undefined);
    const wanted = filterNames.map((name) => [name, String(typed.get(name)).trim()]);
    address.go({ ...Object.fromEntries(wanted), cursor: undefined });
  }
  const onChange = (event: ChangeEvent<HTMLSelectElement>): void => apply(event.target.form);

  return (
    <form
      ref={formRef}
      role="search"
      autoComplete="off"
      aria-label={t('mission.filters.label')}
      className="grid shrink-0 grid-cols-2 gap-2 px-4 py-2.5 pointer-fine:[&_:is(select,input)]:min-h-8 pointer-fine:[&_:is(select,input)]:py-1"
      onSubmit={(event) => {
        event.preventDefault();
        apply(event.currentTarget);
      }}
    >
      <Select
        name="status"
        label={t('mission.fields.status')}
        hideLabel
        value={filters.status ?? ''}
        onChange={onChange}
      >
        <option value="">{t('mission.filters.anyStatus')}</option>
        <option value="OPEN">{t('mission.filters.open')}</option>
        <Options values={detectionStatuses} labelOf={(status) => t(`console.status.${status}`)} />
      </Select>
      <Select
        name="category"
        label={t('mission.fields.category')}
        hideLabel
        value={filters.category ?? ''}
        onChange={onChange}
      >
        <option value="">{t('mission.filters.anyCategory')}</option>
        <CategoryOptions />
      </Select>
      <Select
        name="zone"
        label={t('mission.filters.zone')}
        hideLabel
        value={filters.zone ?? ''}
        onChange={onChange}
      >
        <option value="">{t('mission.filters.anywhere')}</option>
        {filters.zone && !zones.some(({ id }) => id === filters.zone) && (
          <option>{filters.zone}</option>
        )}
        {zones.map(({ id, name }) => (
          <option key={id} value={id}>
            {id} {name}
          </option>
        ))}
      </Select>
      <div className="flex min-w-0 gap-1">
        <Input
          ref={search}
          name="q"
          type="search"
          label={t('mission.filters.search')}
          placeholder={t('mission.filters.placeholder')}
          hideLabel
          maxLength={200}
          className="flex-1"
          defaultValue={filters.q}
        />
        <Button type="submit" size="sm" aria-label={t('mission.filters.apply')}>
          <Search aria-hidden />
        </Button>
      </div>
    </form>
  );
}
