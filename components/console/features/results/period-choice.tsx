import { useTranslations } from 'next-intl';
import Form from 'next/form';
import type { ReactElement } from 'react';
import { ConsoleLink } from '@/components/console/kit/links';
import { Button, buttonClass } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { periodAround, type Period } from '@/lib/records/periods';
import type { Narrowing } from '@/lib/records/schemas/results';
import { useResultsAddress } from './address';

const QUICK_CHOICES = [
  ['thisQuarter', 3, 0],
  ['lastQuarter', 3, 1],
  ['thisMonth', 1, 0],
  ['lastMonth', 1, 1],
  ['thisYear', 12, 0],
  ['lastYear', 12, 1],
] as const;

/** Every choice goes into the address as two days, so that a link means the same next quarter. */
export function PeriodChoice({
  period: { from, to },
  only,
  today,
}: {
  period: Partial<Period>;
  only: Narrowing;
  today: string;
}): ReactElement {
  const t = useTranslations('results.period');
  const addressOf = useResultsAddress();
  return (
    <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3 print:hidden">
      <nav aria-label={t('label')} className="flex flex-wrap gap-2">
        {QUICK_CHOICES.map(([name, months, back]) => {
          const choice = periodAround(today, months, back);
          const isChosen = choice.from === from && choice.to === to;
          return (
            <ConsoleLink
              key={name}
              href={addressOf({ ...choice, ...only })}
              aria-current={isChosen || undefined}
              className={buttonClass({ size: 'sm', variant: isChosen ? 'primary' : 'secondary' })}
            >
              {t(name)}
            </ConsoleLink>
          );
        })}
      </nav>
      <Form action={addressOf()} prefetch={false} className="flex flex-wrap items-end gap-2">
        <Input
          key={`from ${from}`}
          name="from"
          type="date"
          required
          label={t('from')}
          defaultValue={from}
        />
        <Input key={`to ${to}`} name="to" type="date" required label={t('to')} defaultValue={to} />
        {Object.entries(only).map(
          ([name, value]) => value && <input key={name} type="hidden" name={name} value={value} />,
        )}
        <Button type="submit">{t('show')}</Button>
      </Form>
    </div>
  );
}
