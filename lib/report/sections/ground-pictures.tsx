import type { ReactNode } from 'react';
import { isCircleCut, PictureMarks } from '@/lib/report/map/picture-marks';
import type { SectionProps } from './parts';

/** The pictures of one row's hazard or find. */
export function GroundPictures({ id, report, words }: SectionProps & { id: string }): ReactNode {
  const { t } = words;
  const pictures = report.pictures?.byId.get(id) ?? [];
  if (pictures.length === 0) return null;
  return (
    <div className="ground">
      {pictures.map(({ sensor, src, ...square }, index) => {
        const caption = [
          sensor ? t(`console.sensors.${sensor}`) : t('digs.picture.noSensor'),
          report.mission.example && t('digs.picture.invented'),
          isCircleCut(square.sideM, square.searchRadiusM) && t('digs.picture.circleCut'),
        ];
        return (
          <figure key={index}>
            <div>
              {/* eslint-disable-next-line @next/next/no-img-element -- It must show with no network. */}
              <img src={src} alt={t('digs.picture.alt', { id, side: square.sideM })} />
              <PictureMarks
                {...square}
                north={t('digs.picture.north')}
                metres={(value) => t('targets.metres', { value })}
              />
            </div>
            <figcaption>{caption.filter(Boolean).join(' · ')}</figcaption>
          </figure>
        );
      })}
    </div>
  );
}

/** Says what the pictures of these rows are, and whether the report left any out. */
export function PicturesNote({ ids, report, words }: SectionProps & { ids: string[] }): ReactNode {
  const { pictures } = report;
  if (!pictures || !ids.some((id) => pictures.byId.has(id))) return null;
  const { byId, leftOut } = pictures;
  return (
    <p className="note">
      {words.t('report.pictures.note')}{' '}
      {leftOut > 0 && words.t('report.pictures.leftOut', { count: byId.size, leftOut })}
    </p>
  );
}
