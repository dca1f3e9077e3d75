'use client';

import { useTranslations } from 'next-intl';
import {
  useEffect,
  useRef,
  useState,
  useSyncExternalStore,
  type ComponentProps,
  type ReactElement,
  type RefObject,
} from 'react';
import { useDisplaySettings } from '@/components/console/kit/display-settings';
import { Input, Textarea } from '@/components/ui/field';
import { formatPosition } from '@/lib/geo/format';
import { parsePosition } from '@/lib/geo/parse';
import type { Position } from '@/lib/geo/position';
import { shapeFromCorners, type Shape } from '@/lib/geo/shape';
import { categories, textLimits } from '@/lib/records/vocabulary';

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

/** The note or reason that goes with a change. */
export function NoteInput(props: ComponentProps<typeof Input>): ReactElement {
  return <Input name="note" maxLength={textLimits.notes} {...props} />;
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

/** Every digit, in a form that `parsePosition` reads back: opening a form must never move a record. */
function exactText({ lat, lon }: Position): string {
  const plain = (degrees: number): string =>
    Math.abs(degrees) < 1e-6 ? degrees.toFixed(20) : String(degrees);
  return `${plain(lat)}, ${plain(lon)}`;
}

/** One field for a position in any notation, which says back how it was read. */
export function PositionInput({
  label,
  initial,
  required = true,
  onRead,
}: {
  label: string;
  initial?: Position;
  required?: boolean;
  /** Told what is typed, as it was read. */
  onRead?: (position: Position | null) => void;
}): ReactElement {
  const t = useTranslations('console.position');
  const ref = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string | null>(null);
  const position = typed === null ? initial : parsePosition(typed);

  useEffect(
    () => ref.current?.setCustomValidity(typed && !position ? t('unreadable') : ''),
    [typed, position, t],
  );
  useEffect(() => () => onRead?.(null), [onRead]);

  return (
    <>
      <Input
        ref={ref}
        name="position"
        label={label}
        required={required}
        autoComplete="off"
        spellCheck={false}
        value={typed ?? (initial ? exactText(initial) : '')}
        onChange={({ target }) => {
          setTyped(target.value);
          onRead?.(parsePosition(target.value) ?? null);
        }}
        hint={
          position
            ? t('readAs', {
                dms: formatPosition(position, 'dms'),
                mgrs: formatPosition(position, 'mgrs'),
              })
            : t('hint')
        }
      />
      <input type="hidden" name="lat" value={position?.lat ?? ''} />
      <input type="hidden" name="lon" value={position?.lon ?? ''} />
    </>
  );
}

export function readPosition(value: (name: string) => string): Position {
  return { lat: Number(value('lat')), lon: Number(value('lon')) };
}

/** An area as a list of corners, in a field named `corners`. */
export function CornersInput({ initial }: { initial: Position[] }): ReactElement {
  const t = useTranslations('mission.zone');
  return (
    <Textarea
      name="corners"
      label={t('corners')}
      hint={t('cornersHint')}
      rows={6}
      required
      spellCheck={false}
      defaultValue={initial.map(exactText).join('\n')}
    />
  );
}

/** Returns a reader of that field's text. It throws a message for the form to show. */
export function useReadCorners(): (typed: string) => Shape {
  const t = useTranslations('mission.zone');
  return (typed) => {
    const corners = typed.split(/\r?\n/).flatMap((text, index) => {
      const position = parsePosition(text);
      if (!position && text.trim()) throw new Error(t('badCorner', { line: index + 1, text }));
      return position ?? [];
    });
    if (corners.length < 3) throw new Error(t('fewCorners'));
    return shapeFromCorners(corners);
  };
}
