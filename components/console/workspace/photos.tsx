import { clsx } from 'clsx';
import { ImagePlus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRef, useState, type DragEvent, type ReactElement, type ReactNode } from 'react';
import { useSave } from '@/components/console/kit/data/use-save';
import { FileSender, noProgress, type SentFile } from '@/components/console/kit/files/send-file';
import { SecondStepButton } from '@/components/console/kit/forms/second-step';
import { PhotoImage } from '@/components/console/kit/photo-image';
import { WHOLE } from '@/components/console/kit/zoom/view';
import { ZoomButtons, ZoomFrame } from '@/components/console/kit/zoom/zoom-frame';
import { Button, buttonClass } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { apiAddress, type Api } from '@/lib/api/client';
import { photoLimits, photoTypes } from '@/lib/records/file-vocabulary';
import { useWorkspace } from './context';

type SavePhoto = (
  file: File,
  /** The tray names the record by `id`. */
  record: { missionId: string; id: string },
  add: (api: Api, sent: SentFile) => Promise<unknown>,
) => void;

/** Each photo is saved by itself, so one that is refused costs neither its record nor the others. */
export function useSavePhoto(): SavePhoto {
  const t = useTranslations('targets.photos');
  const { save } = useSave({ queue: 'photos' });
  return (file, { missionId, id }, add) => {
    void save(t('adding', { name: file.name, id }), async (api) => {
      if (file.size > photoLimits.megabytes * 2 ** 20) throw new Error(t('limits', photoLimits));
      const sender = new FileSender(missionId, file);
      await sender.send(api, noProgress, (sent) => add(api, sent));
      sender.release(api);
    });
  };
}

export interface ShownPhoto {
  id: string;
  detectionId: string;
}

function Enlarged({ photo, onClose }: { photo: ShownPhoto; onClose: () => void }): ReactElement {
  const t = useTranslations('targets.photos');
  const { canChange } = useWorkspace();
  const { id, detectionId } = photo;
  const zoom = useState(WHOLE);

  return (
    <Dialog wide title={t('of', { id: detectionId })} onClose={onClose}>
      <ZoomFrame takesWheel label={t('of', { id: detectionId })} zoom={zoom} className="h-[65dvh]">
        <PhotoImage id={id} alt="" className="size-full object-contain" />
      </ZoomFrame>
      <div className="mt-3 flex flex-wrap gap-2 *:first:mr-auto">
        <ZoomButtons zoom={zoom} />
        {canChange && (
          <SecondStepButton
            variant="quiet"
            label={t('remove')}
            subject={id}
            seen={id}
            onSubmit={(api, note) => api('DELETE /photos/{id}', { params: { id }, body: { note } })}
          >
            <p>{t('removeMeaning')}</p>
          </SecondStepButton>
        )}
        <a
          href={apiAddress('GET /photos/{id}', { params: { id } })}
          target="_blank"
          className={buttonClass({ size: 'sm' })}
        >
          {t('fullSize')}
        </a>
      </div>
    </Dialog>
  );
}

interface GalleryProps {
  photos: ShownPhoto[];

  /** Fills its parent, with the whole photo and not its thumbnail. */
  large?: boolean;
}

/** One photo, which enlarges when pressed, and a row of thumbnails if there are more. */
export function Gallery({ photos, large }: GalleryProps): ReactElement | null {
  const t = useTranslations('targets.photos');
  const [wantedId, setWantedId] = useState<string>();
  const [enlargedId, setEnlargedId] = useState<string>();
  const [failedId, setFailedId] = useState<string>();
  const shown = photos.find(({ id }) => id === wantedId) ?? photos[0];
  if (!shown) return null;

  return (
    <div className={clsx('flex min-w-0 gap-2', large ? 'h-full min-h-0 flex-col' : 'h-32')}>
      <button
        type="button"
        aria-label={t('enlarge', { id: shown.detectionId })}
        onClick={() => (failedId === shown.id ? setFailedId(undefined) : setEnlargedId(shown.id))}
        className="relative min-h-0 min-w-0 flex-1 cursor-zoom-in overflow-hidden rounded-sm border border-line bg-ground"
      >
        {failedId === shown.id ? (
          <span className="p-3 text-[0.8125rem] text-fault">{t('failed')}</span>
        ) : (
          <PhotoImage
            key={shown.id}
            id={shown.id}
            size={large ? undefined : 'thumbnail'}
            alt=""
            onError={() => setFailedId(shown.id)}
            className="absolute inset-0 size-full object-contain"
          />
        )}
      </button>
      {photos.length > 1 && (
        <div className={clsx('flex shrink-0 gap-2 overflow-auto', !large && 'flex-col')}>
          {photos.map(({ id, detectionId }) => (
            <button
              key={id}
              type="button"
              aria-pressed={id === shown.id}
              onClick={() => setWantedId(id)}
              className="size-12 shrink-0 cursor-pointer overflow-hidden rounded-sm border-2 border-line -outline-offset-2 aria-pressed:border-accent"
            >
              <PhotoImage
                id={id}
                size="thumbnail"
                alt={t('of', { id: detectionId })}
                className="size-full object-cover"
              />
            </button>
          ))}
        </div>
      )}
      {enlargedId === shown.id && (
        <Enlarged photo={shown} onClose={() => setEnlargedId(undefined)} />
      )}
    </div>
  );
}

interface PhotoDropProps {
  detectionId: string;
  className?: string;
  /** It is given the button that chooses files, to put where it fits. */
  children: (button: ReactNode) => ReactNode;
}

/** An area that adds the photos dropped on it to a detection. */
export function PhotoDrop({ detectionId, className, children }: PhotoDropProps): ReactElement {
  const t = useTranslations('targets.photos');
  const { mission } = useWorkspace();
  const savePhoto = useSavePhoto();
  const [isOver, setIsOver] = useState(false);
  const input = useRef<HTMLInputElement>(null);

  function add(files: FileList | null): void {
    for (const file of files ?? []) {
      savePhoto(file, { missionId: mission.id, id: detectionId }, (api, { body, upload }) =>
        api('POST /detections/{id}/photos', {
          params: { id: detectionId },
          query: { filename: file.name.slice(-200), upload },
          body,
        }),
      );
    }
  }

  function follow(event: DragEvent): void {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setIsOver(event.type === 'dragover');
    if (event.type === 'drop') add(event.dataTransfer.files);
  }

  const button = (
    <Button
      size="sm"
      variant="quiet"
      aria-label={t('addTo', { id: detectionId })}
      title={t('hint', photoLimits)}
      onClick={() => input.current?.click()}
    >
      <ImagePlus aria-hidden />
      {t('add')}
    </Button>
  );
  return (
    <div
      onDragOver={follow}
      onDragLeave={follow}
      onDrop={follow}
      className={clsx(className, isOver && 'bg-raised outline-2 outline-accent outline-dashed')}
    >
      {children(button)}
      <input
        ref={input}
        hidden
        multiple
        type="file"
        accept={photoTypes.join()}
        onChange={({ target }) => {
          add(target.files);
          target.value = '';
        }}
      />
    </div>
  );
}
