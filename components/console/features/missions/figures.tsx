import { clsx } from 'clsx';
import { useFormatter, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { Percent } from '@/components/console/kit/values';
import { Table, TableHead } from '@/components/ui/table';
import type { Summary } from '@/lib/records/schemas/summary';
import { shownRest } from '@/lib/report/shown-share';

interface FigureProps {
  label: string;
  /** What the figure rests on: a count, an interval, a mission. */
  detail?: ReactNode;
  /** How it is computed. */
  method: string;
  className?: string;
  children: ReactNode;
}

/** One entry of a `dl` of figures. */
export function Figure({ label, detail, method, className, children }: FigureProps): ReactElement {
  return (
    <div className={clsx('min-w-0 p-4', className)}>
      <dt className="text-[0.8125rem] font-medium text-muted">{label}</dt>
      <dd className="mt-1.5 flex flex-wrap items-baseline gap-x-3">
        <span className="text-3xl font-medium tracking-tight tabular-nums">{children}</span>
        {detail && <span className="text-[0.8125rem] text-muted tabular-nums">{detail}</span>}
      </dd>
      <dd className="mt-2 text-xs leading-relaxed text-muted">{method}</dd>
    </div>
  );
}

/** What reviews have shown of the targets that each sensor saw. */
export function SensorAccuracy({ summary }: { summary: Summary }): ReactElement | null {
  const t = useTranslations('console.performance');
  const sensorName = useTranslations('console.sensors');
  const format = useFormatter();
  const { bySensor } = summary.targets;
  if (bySensor.length === 0) return null;
  return (
    <Table label={t('bySensor')} className="border-t border-line">
      <TableHead
        columns={[
          t('bySensor'),
          { right: t('reviewed') },
          { right: t('accuracy') },
          { right: t('falsePositives') },
        ]}
      />
      <tbody className="[&_td]:text-right">
        {bySensor.map(({ sensor, detectionAccuracy }) => (
          <tr key={sensor}>
            <th scope="row" className="font-normal first-letter:uppercase">
              {sensorName(sensor)}
            </th>
            <td>{format.number(detectionAccuracy?.reviewed ?? 0)}</td>
            <td>
              <Percent value={detectionAccuracy?.value} />
            </td>
            <td>
              <Percent value={shownRest(detectionAccuracy?.value, 0)} />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
