import { clsx } from 'clsx';
import { ChevronRight } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useEffect, useRef, type ComponentProps, type ReactElement } from 'react';
import { Options } from '@/components/console/kit/forms/fields';
import { Button } from '@/components/ui/button';
import { Input, Select } from '@/components/ui/field';
import { levelNames, levels, type Level } from '@/lib/site/zones';
import { marked } from '@/components/console/features/site/draft-bar';
import type { Entry, Row, TextField } from './rows';

const numbers = ['lat', 'lon', 'radiusKm'];

interface ZoneFieldsProps {
  entry: Entry;
  levelWords: Record<Level, string>;
  /** Why each of this zone's fields was refused. */
  problems: Record<string, string>;
  /** Null removes the zone. */
  onChange: (row: Row | null) => void;
}

/** One line for a zone, which opens into its fields. */
export function ZoneFields({
  entry,
  levelWords,
  problems,
  onChange,
}: ZoneFieldsProps): ReactElement {
  const t = useTranslations('newsEditor.zones');
  const locale = useLocale();
  const { row, saved, isRemoved } = entry;
  const details = useRef<HTMLDetailsElement>(null);
  const needsTyping = !saved || Object.keys(problems).length > 0;
  useEffect(() => {
    if (!needsTyping || !details.current) return;
    details.current.open = true;
    details.current
      .querySelector<HTMLElement>('[aria-invalid], [name="name.en"][value=""]')
      ?.focus();
  }, [needsTyping]);

  function field(
    name: TextField,
    { hint, ...props }: ComponentProps<typeof Input> & { hint?: string },
  ): ReactElement {
    const refusal = problems[name] ?? (name === 'source.en' ? problems.source : undefined);
    const isNoNumber =
      refusal && numbers.includes(name) && !/^\s*\d+([.,]\d*)?\s*$/.test(row[name]);
    return (
      <Input
        name={name}
        value={row[name]}
        onChange={({ target }) => onChange({ ...row, [name]: target.value })}
        {...marked(isNoNumber ? t('number') : refusal, hint)}
        {...props}
      />
    );
  }

  const source = [row[`source.${locale}`], row['source.date']].filter(Boolean).join(', ');
  return (
    <details ref={details} className="group border-line not-last:border-b">
      <summary className="flex cursor-pointer items-center gap-3 px-4 py-3 text-sm -outline-offset-2 hover:bg-raised">
        <ChevronRight aria-hidden className="size-4 shrink-0 group-open:rotate-90" />
        <span className="min-w-0 flex-1 wrap-anywhere">
          <span className={clsx('font-medium', isRemoved && 'line-through')}>
            {row[`name.${locale}`] || t('new')}
          </span>{' '}
          <span className="block text-xs text-muted">
            {isRemoved ? t('removed') : source || t('noSource')}
          </span>
        </span>{' '}
        <span className="flex items-center gap-2">
          <span
            className="size-3 shrink-0 rounded-full"
            style={{ background: levels[row.level].colour }}
          />
          {levelWords[row.level]}
        </span>
      </summary>
      <div className="grid grid-cols-1 gap-3 p-4 pt-1 sm:grid-cols-2">
        {!isRemoved && (
          <>
            {field('name.en', { label: t('nameEn'), lang: 'en' })}
            {field('name.uk', { label: t('nameUk'), lang: 'uk' })}
            <Select
              label={t('level')}
              value={row.level}
              onChange={({ target }) => onChange({ ...row, level: target.value as Level })}
            >
              <Options values={levelNames} labelOf={(level) => levelWords[level]} />
            </Select>
            {field('radiusKm', { label: t('radiusKm'), inputMode: 'decimal' })}
            {field('lat', { label: t('lat'), inputMode: 'decimal' })}
            {field('lon', { label: t('lon'), inputMode: 'decimal' })}
            {field('source.en', { label: t('sourceEn'), lang: 'en', hint: t('sourceHint') })}
            {field('source.uk', { label: t('sourceUk'), lang: 'uk' })}
            {field('source.date', { label: t('date'), type: 'date', max: '9999-12-31' })}
            {field('source.url', { label: t('url'), inputMode: 'url' })}
          </>
        )}
        <Button
          size="sm"
          className="justify-self-start"
          onClick={() => onChange(isRemoved ? row : null)}
        >
          {isRemoved ? t('keep') : t('remove')}
        </Button>
      </div>
    </details>
  );
}
