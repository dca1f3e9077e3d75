import { Camera, Images } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ChangeEvent, type ReactElement } from 'react';
import { Button, Note, Options, Picture, plainButton } from '@/components/field/controls';
import { MAX_FINDING_PHOTOS } from '@/lib/records/dig-vocabulary';

/** Enough to read a marking, and usually a few hundred kilobytes: far below any host's limit on a request. */
const LONGEST_SIDE = 1600;
const QUALITY = 0.8;

/** A camera's picture as a small upright JPEG, without its metadata. Throws if it is no picture. */
async function shrinkPhoto(file: File): Promise<ArrayBuffer> {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const side = (length: number): number => Math.max(1, Math.round(length * scale));
  const canvas = new OffscreenCanvas(side(picture.width), side(picture.height));
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('No canvas is available');
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  return (await canvas.convertToBlob({ type: 'image/jpeg', quality: QUALITY })).arrayBuffer();
}

interface PhotoProps {
  photos: ArrayBuffer[];
  setPhotos(change: (photos: ArrayBuffer[]) => ArrayBuffer[]): void;
  /** Hands over work that saving must wait for. */
  track(work: Promise<void>): void;
}

const sources = [
  ['takePhoto', Camera, { capture: 'environment' }],
  ['choosePhoto', Images, { multiple: true }],
] as const;

export function PhotoFields({ photos, setPhotos, track }: PhotoProps): ReactElement {
  const t = useTranslations('field.record');
  const [fault, setFault] = useState<string | null>(null);

  async function add({ target: input }: ChangeEvent<HTMLInputElement>): Promise<void> {
    const files = [...(input.files ?? [])];
    input.value = '';
    setFault(null);
    for (const file of files) {
      const photo = await shrinkPhoto(file).catch(() => null);
      if (!photo) setFault(t('notAPhoto', { name: file.name }));
      else
        setPhotos((held) => {
          if (held.length < MAX_FINDING_PHOTOS) return [...held, photo];
          setFault(t('tooManyPhotos', { limit: MAX_FINDING_PHOTOS }));
          return held;
        });
    }
  }

  return (
    <Options legend={t('photos')}>
      <div className="grid grid-cols-2 gap-2">
        {sources.map(([name, Icon, attributes]) => (
          <label key={name} className={`${plainButton} relative px-2`}>
            <Icon aria-hidden />
            {t(name)}
            <input
              type="file"
              accept="image/*"
              onChange={(event) => track(add(event))}
              className="sr-only"
              {...attributes}
            />
          </label>
        ))}
        {photos.map((photo, index) => (
          <div key={index} className="grid grid-cols-1 gap-1">
            <Picture bytes={photo} alt={t('photo', { number: index + 1 })} />
            <Button onClick={() => setPhotos((held) => held.filter((one) => one !== photo))}>
              {t('dropPhoto', { number: index + 1 })}
            </Button>
          </div>
        ))}
      </div>
      {fault && <Note tone="fault">{fault}</Note>}
    </Options>
  );
}
