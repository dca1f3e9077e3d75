import { useFormatter, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Facts, Part } from '@/components/console/mission/frame/inspector';
import { Coordinates, Time } from '@/components/console/values';
import type { Track } from '@/lib/records/schemas/flight';

/** What a flight's log held, and every part of it that covers nothing. */
export function TrackFacts({ track }: { track: Track }): ReactElement {
  const t = useTranslations('flights.track');
  const format = useFormatter();
  const { unjoined, withoutFix, outside } = track;
  const counts = { ...unjoined, withoutFix, outside };
  const lost = (Object.keys(counts) as (keyof typeof counts)[]).filter((cause) => counts[cause]);
  return (
    <>
      <Part title={t('title')}>
        <Facts
          facts={[
            [t('length'), t('km', { km: track.lengthM / 1000 })],
            [t('duration'), track.timed ? t('minutes', { minutes: track.durationS / 60 }) : null],
            [t('fixes'), format.number(track.fixes)],
            [t('started'), track.startedAt && <Time value={track.startedAt} />],
            [t('file'), track.filename],
            [t('sentBy'), track.uploadedBy],
          ]}
        />
        {!track.timed && <p className="text-muted">{t('untimed')}</p>}
        {track.height === 'waived' && <p className="text-muted">{t('waived')}</p>}
      </Part>
      {lost.length > 0 && (
        <Part title={t('lost')}>
          <ul className="grid list-disc gap-1 pl-4 marker:text-muted">
            {lost.map((cause) => (
              <li key={cause}>{t(`causes.${cause}`, { count: counts[cause] ?? 0 })}</li>
            ))}
          </ul>
          {track.jumps.length > 0 && (
            <details>
              <summary className="cursor-pointer py-1 text-accent">{t('jumps')}</summary>
              <ul className="grid gap-1 text-xs text-muted">
                {track.jumps.map((jump) => (
                  <li key={jump.fix}>
                    {t('jump', { fix: jump.fix, metres: Math.round(jump.lengthM) })}{' '}
                    <Coordinates position={jump} />
                  </li>
                ))}
              </ul>
            </details>
          )}
        </Part>
      )}
    </>
  );
}
