import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Picture } from '@/components/field/controls';
import { pictureKey, readPhoto } from '@/components/field/store/copies';
import { useStored } from '@/components/field/store/use-stored';
import type { DigList, DigListEntry, EntryPicture } from '@/lib/records/schemas/dig-list';
import { isCircleCut, PictureMarks } from '@/lib/report/map/picture-marks';

interface GroundPictureProps {
  list: DigList;
  entry: DigListEntry;
  picture: EntryPicture;
}

export function GroundPicture({ list, entry, picture }: GroundPictureProps): ReactElement {
  const t = useTranslations();
  const { targetId, searchRadiusM, changes } = entry;
  const { sensor, sideM } = picture;
  const key = pictureKey(entry, picture);
  const bytes = useStored(['photo', list.id, key], () => readPhoto(list.id, key));
  const source = sensor ? t(`console.sensors.${sensor}`) : t('digs.picture.noSensor');
  if (bytes === null) return <p>{t('field.target.pictureMissing', { source })}</p>;

  const caption = [
    source,
    list.example && t('digs.picture.invented'),
    changes.includes('moved') && t('digs.picture.asIssued'),
    isCircleCut(sideM, searchRadiusM) && t('digs.picture.circleCut'),
  ];
  return (
    <figure>
      <div className="relative aspect-square overflow-hidden rounded-md border-2 border-ink">
        {bytes && (
          <Picture
            bytes={bytes}
            alt={t('digs.picture.alt', { id: targetId, side: sideM })}
            className="size-full"
          />
        )}
        <PictureMarks
          {...{ sideM, searchRadiusM }}
          north={t('digs.picture.north')}
          metres={(metres) => t('field.metres', { metres })}
        />
      </div>
      <figcaption className="text-base font-semibold first-letter:uppercase">
        {caption.filter(Boolean).join(' · ')}
      </figcaption>
    </figure>
  );
}
