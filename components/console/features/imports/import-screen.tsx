'use client';

import { useTranslations } from 'next-intl';
import Link from 'next/link';
import { useEffect, useState, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { buttonClass } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { Worded } from '@/lib/errors/phrase';
import type { Flight } from '@/lib/records/schemas/flight';
import type { PastImport } from '@/lib/records/schemas/import';
import { FileDrop } from './file-drop';
import { OtherKeptFiles, PastImports } from './past-imports';
import { useDrop } from './use-drop';

interface ImportScreenProps {
  missionId: string;
  missionPath: string;
  /** As the server rendered the page. `flight` is the one that its address names, or ''. */
  initial: { imports: Worded<PastImport>[]; flights: Flight[]; flight: string };
}

export function ImportScreen({ missionId, missionPath, initial }: ImportScreenProps): ReactElement {
  const t = useTranslations('imports');
  const drop = useDrop(missionId);
  const flights =
    useApiQuery(
      'GET /missions/{id}/flights',
      { params: { id: missionId } },
      { initial: { items: initial.flights } },
    ).data?.items ?? [];

  // The next file is seldom of the same flight, so neither it nor a reload gets that flight again.
  const [flightId, setFlightId] = useState(initial.flight);
  if (flightId && drop.files.some(({ imported }) => imported?.detections || imported?.flightId))
    setFlightId('');
  useEffect(() => {
    if (!flightId && window.location.search)
      window.history.replaceState(null, '', window.location.pathname);
  }, [flightId]);

  return (
    <>
      {flightId && drop.files.length === 0 && (
        <Notice>{t('meantFor', { flight: flightId })}</Notice>
      )}
      <FileDrop
        missionId={missionId}
        drop={drop}
        flights={flights}
        meantFor={flightId ? { flightId, kind: 'results' } : undefined}
        whenFinished={
          <Link href={missionPath} prefetch={false} className={buttonClass({ variant: 'primary' })}>
            {t('review')}
          </Link>
        }
      />
      <PastImports missionId={missionId} initial={initial.imports} flights={flights} />
      <OtherKeptFiles missionId={missionId} />
    </>
  );
}
