import { useTranslations } from 'next-intl';
import Form from 'next/form';
import { useEffect, useEffectEvent, useRef, useState, type ReactElement } from 'react';
import { ConsoleLink } from '@/components/console/kit/links';
import { Button, buttonClass } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { periodAround, type Period } from '@/lib/records/periods';
import type { Narrowing } from '@/lib/records/schemas/results';
import { useResultsAddress } from './address';

const DAYS = ['from', 'to'] as const;
const QUICK_CHOICES = [
  ['thisQuarter', 3, 0],
  ['lastQuarter', 3, 1],
  ['thisMonth', 1, 0],
  ['lastMonth', 1, 1],
  ['thisYear', 12, 0],
  ['lastYear', 12, 1],
] as const;

interface TypedPeriod {
  shown: Partial<Period>;
  typed: Partial<Period>;
  /** The fields hold days other than those shown. */
  isChanged: boolean;
  type(days: Partial<Period>): void;
}

/** The days in the two fields. They start again whenever another period is shown. */
export function useTypedPeriod({ from, to }: Partial<Period>): TypedPeriod {
  const shown = { from, to };
  const [last, setLast] = useState({ shown, typed: shown });
  if (last.shown.from !== from || last.shown.to !== to) setLast({ shown, typed: shown });
  const { typed } = last;
  return {
    shown,
    typed,
    isChanged: typed.from !== from || typed.to !== to,
    type: (days) => setLast({ shown, typed: { ...typed, ...days } }),
  };
}

/** Every choice goes into the address as two days, so that a link means the same next quarter. */
export function PeriodChoice({
  period: { shown, typed, type },
  only,
  today,
}: {
  period: TypedPeriod;
  only: Narrowing;
  today: string;
}): ReactElement {
  const t = useTranslations('results.period');
  const addressOf = useResultsAddress();
  const form = useRef<HTMLFormElement>(null);
  // On a slow link a day can be typed before React listens. `useEarlyChoice` cannot serve, because
  // React ignores a change that leaves an input with the value that it last saw.
  const keepEarlyDays = useEffectEvent(() => {
    const fields = new FormData(form.current ?? undefined);
    const [from, to] = DAYS.map((name) => fields.get(name)?.toString() || shown[name]);
    type({ from, to });
  });
  useEffect(() => keepEarlyDays(), []);
  return (
    <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3 print:hidden">
      <nav aria-label={t('label')} className="flex flex-wrap gap-2">
        {QUICK_CHOICES.map(([name, months, back]) => {
          const choice = periodAround(today, months, back);
          const isChosen = choice.from === shown.from && choice.to === shown.to;
          return (
            <ConsoleLink
              key={name}
              href={addressOf({ ...choice, ...only })}
              onClick={() => type(shown)}
              aria-current={isChosen || undefined}
              className={buttonClass({ size: 'sm', variant: isChosen ? 'primary' : 'secondary' })}
            >
              {t(name)}
            </ConsoleLink>
          );
        })}
      </nav>
      <Form
        ref={form}
        action={addressOf()}
        prefetch={false}
        className="flex flex-wrap items-end gap-2"
      >
        {DAYS.map((name) => (
          <Input
            key={name}
            name={name}
            type="date"
            required
            label={t(name)}
            value={typed[name] ?? ''}
            onChange={(event) => type({ [name]: event.target.value })}
          />
        ))}
        {Object.entries(only).map(
          ([name, value]) => value && <input key={name} type="hidden" name={name} value={value} />,
        )}
        <Button type="submit">{t('show')}</Button>
      </Form>
    </div>
  );
}
