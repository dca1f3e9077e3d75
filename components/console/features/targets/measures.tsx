import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { measureNames, roundedSize, type MeasureName, type Measures } from '@/lib/records/measures';

/** Each measure that a record has, with its unit. */
export function useMeasureTexts(measures: Measures): [name: MeasureName, text: string][] {
  const t = useTranslations('targets.measures.values');
  return measureNames.flatMap((name): [MeasureName, string][] => {
    const value = measures[name];
    return value === null ? [] : [[name, t(name, { value: roundedSize(value) })]];
  });
}

/** For a row or a tile, which has room for one line. */
export function MeasuresLine({
  target,
  className,
}: {
  target: Measures;
  className: string;
}): ReactElement | null {
  const t = useTranslations('targets.measures.names');
  const texts = useMeasureTexts(target);
  if (texts.length === 0) return null;
  return (
    <span
      title={texts.map(([name, text]) => `${t(name)}: ${text}`).join('\n')}
      className={`block truncate text-[0.6875rem] text-muted tabular-nums ${className}`}
    >
      {texts.map(([, text]) => text).join(' · ')}
    </span>
  );
}

/** The values of a target's strongest pick. */
export function TargetMeasures({ target }: { target: Measures }): ReactElement | null {
  const t = useTranslations('targets.measures.names');
  const texts = useMeasureTexts(target);
  if (texts.length === 0) return null;
  return (
    <dl className="flex flex-wrap gap-x-4 gap-y-1">
      {texts.map(([name, text]) => (
        <div key={name}>
          <dt className="text-xs text-muted">{t(name)}</dt>
          <dd className="font-semibold tabular-nums">{text}</dd>
        </div>
      ))}
    </dl>
  );
}
