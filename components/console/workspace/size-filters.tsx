'use client';

import { ChevronDown, ChevronUp } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRef, useState, type FormEvent, type ReactElement } from 'react';
import { Options } from '@/components/console/kit/forms/fields';
import { Button } from '@/components/ui/button';
import { Input, Select } from '@/components/ui/field';
import {
  hasLimits,
  limitNames,
  measureLimits,
  measureNames,
  targetSorts,
} from '@/lib/records/measures';
import { useWorkspace } from './context';
import { listQueryOf } from './filters';
import { AddressLink } from './navigation';

const noLimits = Object.fromEntries([...limitNames, 'cursor'].map((name) => [name, undefined]));

function Limits({ onApplied }: { onApplied: () => void }): ReactElement {
  const t = useTranslations('mission.sizes');
  const { address, filters } = useWorkspace();

  function apply(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const typed = new FormData(event.currentTarget);
    const wanted = limitNames.map((name) => [name, String(typed.get(name)).replace(',', '.')]);
    address.go({ ...Object.fromEntries(wanted), cursor: undefined });
    onApplied();
  }

  return (
    <form
      autoComplete="off"
      aria-label={t('limits')}
      onSubmit={apply}
      className="grid grid-cols-[auto_1fr_1fr] items-center gap-x-2 gap-y-1"
    >
      {measureNames.map((measure) => [
        <span key={measure} aria-hidden>
          {t(`names.${measure}`)}
        </span>,
        ...measureLimits[measure].map((name, index) => {
          const end = t(index === 0 ? 'least' : 'most');
          return (
            <Input
              key={`${name} ${filters[name]}`}
              name={name}
              label={`${t(`names.${measure}`)}: ${end}`}
              hideLabel
              placeholder={end}
              title={t('number')}
              inputMode="decimal"
              pattern="[0-9]{1,9}([.,][0-9]{1,6})?"
              className="min-w-0"
              defaultValue={filters[name]}
            />
          );
        }),
      ])}
      <Button type="submit" size="sm" className="col-span-2 col-start-2">
        {t('apply')}
      </Button>
    </form>
  );
}

/** The order of the targets, and limits to amplitude, depth and moment. They fold away, as the list needs its rows. */
export function SizeFilters(): ReactElement {
  const t = useTranslations('mission.sizes');
  const { address, served, filters, shown, mode } = useWorkspace();
  const [isOpen, setOpen] = useState(false);
  const toggle = useRef<HTMLButtonElement>(null);
  const { sort = 'priority' } = listQueryOf(address, served);
  const ofTargets = shown !== 'detections' || mode !== undefined;
  const Chevron = isOpen ? ChevronUp : ChevronDown;

  function fold(): void {
    setOpen(false);
    toggle.current?.focus();
  }

  return (
    <div className="-mt-2 grid shrink-0 px-4 text-xs pointer-fine:[&_:is(select,input)]:min-h-8 pointer-fine:[&_:is(select,input)]:py-1">
      <button
        ref={toggle}
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="flex min-h-6 cursor-pointer items-center gap-1 justify-self-start text-left text-accent"
      >
        <Chevron aria-hidden className="size-3.5 shrink-0" />
        {ofTargets && sort !== 'priority' ? t(`sorts.${sort}`) : t(ofTargets ? 'open' : 'limits')}
      </button>
      {isOpen && (
        <div className="grid max-w-md gap-1 pb-2">
          {ofTargets && (
            <Select
              label={t('sort')}
              hideLabel
              value={sort}
              onChange={({ target: { value } }) =>
                address.go({ sort: value === 'priority' ? undefined : value, cursor: undefined })
              }
            >
              <Options values={targetSorts} labelOf={(each) => t(`sorts.${each}`)} />
            </Select>
          )}
          <Limits onApplied={fold} />
        </div>
      )}
      {hasLimits(filters) && (
        <p className="pb-1.5 text-caution">
          {t(ofTargets ? 'hidesTargets' : 'hidesDetections')}{' '}
          <AddressLink to={noLimits} className="text-accent underline">
            {t('clear')}
          </AddressLink>
        </p>
      )}
    </div>
  );
}
