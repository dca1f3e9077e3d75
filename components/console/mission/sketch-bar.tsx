'use client';

import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import type { Sketch } from './selection';

const FEWEST_CORNERS = 3;

/** Guides the placing of a detection or the drawing of a zone, and offers typing instead. */
export function SketchBar({
  sketch,
  onSketch,
  onCancel,
}: {
  sketch: Sketch;
  onSketch: (sketch: Sketch) => void;
  onCancel: () => void;
}): ReactElement {
  const t = useTranslations('mission.map');
  const { kind, corners } = sketch;
  return (
    <>
      <p role="status" className="min-w-40 flex-1">
        {kind === 'zone' ? t('drawing', { count: corners.length }) : t('placing')}
      </p>
      {corners.length > 0 && (
        <Button size="sm" onClick={() => onSketch({ ...sketch, corners: corners.slice(0, -1) })}>
          {t('undoCorner')}
        </Button>
      )}
      {corners.length === 0 && (
        <Button size="sm" autoFocus onClick={() => onSketch({ ...sketch, done: true })}>
          {t('type')}
        </Button>
      )}
      {corners.length >= FEWEST_CORNERS && (
        <Button size="sm" variant="primary" onClick={() => onSketch({ ...sketch, done: true })}>
          {t('finish')}
        </Button>
      )}
      <Button size="sm" variant="quiet" onClick={onCancel}>
        {t('cancel')}
      </Button>
    </>
  );
}
