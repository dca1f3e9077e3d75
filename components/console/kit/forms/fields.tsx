'use client';

import { useTranslations } from 'next-intl';
import {
  useEffect,
  useSyncExternalStore,
  type ComponentProps,
  type ReactElement,
  type RefObject,
} from 'react';
import { useDisplaySettings } from '@/components/console/kit/display-settings';
import { Input } from '@/components/ui/field';
import { categories } from '@/lib/records/vocabulary';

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

/** A field for any number, whole or not. */
export function NumberInput(props: ComponentProps<typeof Input>): ReactElement {
  return <Input type="number" step="any" {...props} />;
}

interface OptionsProps<Value> {
  values: readonly Value[];
  labelOf?: (value: Value) => string;
}

/** The options of a `Select`. */
export function Options<Value extends string>({
  values,
  labelOf = String,
}: OptionsProps<Value>): ReactElement[] {
  return values.map((value) => (
    <option key={value} value={value}>
      {labelOf(value)}
    </option>
  ));
}

export function CategoryOptions(): ReactElement {
  const t = useTranslations('console.categories');
  return <Options values={categories} labelOf={(category) => t(category)} />;
}

const neverChanges = (): (() => void) => () => undefined;

function isChosen(field: HTMLSelectElement | HTMLInputElement): boolean {
  if (field instanceof HTMLInputElement) return Boolean(field.files?.length);
  const served = [...field.options].find((option) => option.defaultSelected) ?? field.options[0];
  return field.value !== served?.value;
}

/**
 * On a slow link a list or a file can be chosen before React listens. This sends that change again.
 * Give a form `autoComplete="off"`, or a value that the browser restores would count as a choice.
 */
export function useEarlyChoice(container: RefObject<HTMLElement | null>): void {
  const hydrating = useSyncExternalStore(
    neverChanges,
    () => false,
    () => true,
  );
  useEffect(() => {
    if (!hydrating) return;
    const fields = container.current?.querySelectorAll<HTMLSelectElement | HTMLInputElement>(
      'select, input[type=file]',
    );
    [...(fields ?? [])].find(isChosen)?.dispatchEvent(new Event('change', { bubbles: true }));
  }, [container, hydrating]);
}
