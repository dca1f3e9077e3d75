import { useFormatter, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { ConsoleLink } from '@/components/console/kit/links';
import { Panel } from '@/components/ui/panel';
import { Table, TableHead } from '@/components/ui/table';
import type { Figures } from '@/lib/records/schemas/results';
import { categories } from '@/lib/records/vocabulary';

/** A few square metres are not rounded to nothing. */
function useHectares(): (value: number) => string {
  const format = useFormatter();
  return (value) =>
    format.number(value, {
      minimumFractionDigits: 2,
      maximumFractionDigits: value < 0.01 ? 4 : 2,
    });
}

export function Totals({ total }: { total: Figures }): ReactElement {
  const t = useTranslations('results');
  const format = useFormatter();
  const hectares = useHectares();
  const { surveyedHa, declaredHa, signedOffHa, signedOffDeclaredHa, targets, finds } = total;
  const tiles = [
    [
      'surveyedHa',
      hectares(surveyedHa),
      declaredHa > 0 && t('besidesDeclared', { ha: hectares(declaredHa) }),
    ],
    [
      'signedOffHa',
      hectares(signedOffHa),
      signedOffDeclaredHa > 0 && t('ofWhichDeclared', { ha: hectares(signedOffDeclaredHa) }),
    ],
    ['targets', format.number(targets), false],
    ['finds', format.number(finds), false],
  ] as const;
  return (
    <dl className="grid grid-cols-2 gap-4 lg:grid-cols-4 print:grid-cols-4">
      {tiles.map(([name, value, note]) => (
        <div key={name} className="rounded-md border border-line bg-surface p-4">
          <dt className="text-[0.8125rem] text-muted">{t(`columns.${name}`)}</dt>
          <dd className="mt-1 text-2xl font-semibold tabular-nums sm:text-3xl">{value}</dd>
          {note && <dd className="mt-1 text-xs text-muted">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

/** Its figure is always written beside it. Attributes, not styles: the security policy allows no inline ones. */
function Bar({ share, className }: { share: number; className: string }): ReactElement {
  return (
    <svg aria-hidden className="h-2.5 w-full min-w-0">
      <rect width={`${(share || 0) * 100}%`} height="100%" rx="1" className={className} />
    </svg>
  );
}

function BarCell({
  children,
  ...bar
}: Parameters<typeof Bar>[0] & { children: ReactNode }): ReactElement {
  return (
    <div className="grid items-center gap-x-2 sm:grid-cols-[3.5rem_minmax(3rem,1fr)]">
      <span className="sm:text-right">{children}</span>
      <Bar {...bar} />
    </div>
  );
}

export function FindsByCategory({ total }: { total: Figures }): ReactElement {
  const t = useTranslations();
  const format = useFormatter();
  const most = Math.max(...Object.values(total.findsByCategory));
  return (
    <Panel title={t('results.byCategory')} className="break-inside-avoid">
      <dl className="grid gap-x-10 gap-y-2 p-4 text-[0.8125rem] md:grid-cols-2 print:grid-cols-2">
        {categories.map((category) => (
          <div key={category} className="grid grid-cols-[10rem_1fr] items-center gap-2">
            <dt>{t(`console.categories.${category}`)}</dt>
            <dd className="grid grid-cols-[1fr_3rem] items-center gap-2 text-right tabular-nums">
              <Bar share={total.findsByCategory[category] / most} className="fill-caution" />
              {format.number(total.findsByCategory[category])}
            </dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}

interface BreakdownProps {
  by: 'month' | 'region' | 'client' | 'funder';
  groups: (Figures & { name: string | null })[];
  total: Figures;
  /** The address of one group's own results. */
  addressOf?: (name: string) => string;
}

/** A table that is its own bar chart. Surveyed and signed-off hectares share one scale. */
export function Breakdown({ by, groups, total, addressOf }: BreakdownProps): ReactElement {
  const t = useTranslations('results');
  const category = useTranslations('console.categories');
  const format = useFormatter();
  const hectares = useHectares();
  const mostHa = groups.reduce((most, one) => Math.max(most, one.surveyedHa, one.signedOffHa), 0);
  const declared = (['declaredHa', 'signedOffDeclaredHa'] as const).filter(
    (name) => total[name] > 0,
  );
  const figures = [...declared, 'targets', 'finds'] as const;
  const title = t(`by.${by}`);
  return (
    <Panel title={title} className="break-inside-avoid">
      <Table
        label={title}
        className="print:overflow-visible max-sm:[&_:is(td,th)]:px-1! max-sm:[&_:is(td,th):first-child]:pl-4!"
      >
        <TableHead
          columns={[
            t(`groups.${by}`),
            t('columns.surveyedHa'),
            t('columns.signedOffHa'),
            ...figures.map((name) => ({ right: t(`columns.${name}`) })),
            t('columns.categories'),
          ]}
        />
        <tbody>
          {groups.map((group) => (
            <tr key={group.name ?? ''}>
              <th scope="row" className="w-[20%] min-w-22 font-medium wrap-anywhere sm:min-w-36">
                {group.name && addressOf ? (
                  <ConsoleLink
                    href={addressOf(group.name)}
                    className="underline-offset-2 not-print:text-accent not-print:underline"
                  >
                    {group.name}
                  </ConsoleLink>
                ) : (
                  (group.name ?? <span className="font-normal text-muted">{t('unnamed')}</span>)
                )}
              </th>
              <td className="w-[18%]">
                <BarCell share={group.surveyedHa / mostHa} className="fill-accent">
                  {hectares(group.surveyedHa)}
                </BarCell>
              </td>
              <td className="w-[18%]">
                <BarCell share={group.signedOffHa / mostHa} className="fill-edge">
                  {hectares(group.signedOffHa)}
                </BarCell>
              </td>
              {declared.map((name) => (
                <td key={name} className="text-right">
                  {hectares(group[name])}
                </td>
              ))}
              <td className="text-right">{format.number(group.targets)}</td>
              <td className="text-right">{format.number(group.finds)}</td>
              <td className="w-[26%] text-muted not-print:min-w-40">
                {categories
                  .filter((name) => group.findsByCategory[name] > 0)
                  .map(
                    (name) =>
                      `${category(name)}:\u00a0${format.number(group.findsByCategory[name])}`,
                  )
                  .join(' · ')}
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Panel>
  );
}
