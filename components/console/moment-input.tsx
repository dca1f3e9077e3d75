'use client';

import { useTranslations } from 'next-intl';
import { useEffect, type ReactElement } from 'react';
import { Input } from '@/components/ui/field';
import { useDisplaySettings } from './display-settings';

/** A date and time, typed in the zone that Config chose. Read it with `readMoment`. */
export function MomentInput({
  name,
  label,
  required,
  defaultValue,
  onRead,
}: {
  name: string;
  label: string;
  required?: boolean;
  defaultValue?: string;
  /** Told what is typed, with no zone. */
  onRead?: (moment: string | null) => void;
}): ReactElement {
  const t = useTranslations('console.common');
  const { time } = useDisplaySettings();
  useEffect(() => () => onRead?.(null), [onRead]);
  return (
    <>
      <Input
        type="datetime-local"
        name={name}
        label={`${label} (${t(time)})`}
        required={required}
        defaultValue={defaultValue}
        // An effect would tell too late for an Enter that follows at once.
        onChange={({ target }) => onRead?.(target.value || null)}
        max="9999-12-31T23:59"
      />
      <input type="hidden" name={`${name}Suffix`} value={time === 'utc' ? 'Z' : ''} />
    </>
  );
}

export function readMoment(value: (name: string) => string, name: string): string | null {
  return value(name) ? new Date(value(name) + value(`${name}Suffix`)).toISOString() : null;
}
