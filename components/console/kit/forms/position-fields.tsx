'use client';

import { useTranslations } from 'next-intl';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { Input, Textarea } from '@/components/ui/field';
import { formatPosition } from '@/lib/geo/format';
import { parsePosition } from '@/lib/geo/parse';
import type { Position } from '@/lib/geo/position';
import { shapeFromCorners, type Shape } from '@/lib/geo/shape';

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
