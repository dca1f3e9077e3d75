import { useTranslations } from 'next-intl';
import { useEffect, useRef, type ReactElement } from 'react';
import { NOTHING_SAVED, useSave } from '@/components/console/kit/data/use-save';
import { FilePicker } from '@/components/console/kit/files/choose-files';
import { Button } from '@/components/ui/button';
import { FaultNotice } from '@/components/ui/notice';

interface PictureFieldProps {
  use: 'logo' | 'portrait';
  src: string | null | undefined;
  onChange: (src: string | null) => void;
}

/** The picture is stored when it is chosen, and is on the site once its form is saved. */
export function PictureField({ use, src, onChange }: PictureFieldProps): ReactElement {
  const t = useTranslations(`siteEditor.company.${use}`);
  const { save, saving, refusal } = useSave({ inline: true });
  // A picture arrives some time after it was chosen, and must not undo what was typed since.
  const latest = useRef(onChange);
  useEffect(() => void (latest.current = onChange));
  const upload = (body: File): Promise<boolean> =>
    save(t('label'), async (api) => {
      const stored = await api('POST /site/pictures', { query: { use }, body });
      latest.current(stored.src);
      return NOTHING_SAVED;
    });
  // A logo must show on the site's dark header and on a report's white paper.
  const grounds = use === 'logo' ? ['bg-ground', 'bg-white'] : ['bg-ground'];
  return (
    <div
      role="group"
      aria-label={t('label')}
      aria-busy={saving}
      className="col-span-full grid gap-2"
    >
      <div className="flex flex-wrap items-center gap-2">
        {src &&
          grounds.map((ground) => (
            // eslint-disable-next-line @next/next/no-img-element -- it was sized when it was stored
            <img
              key={ground}
              src={src}
              alt=""
              className={`h-16 border border-line p-2 ${ground}`}
            />
          ))}
        <FilePicker onFiles={([file]) => file && upload(file)}>{t('choose')}</FilePicker>
        {src && (
          <Button size="sm" variant="quiet" onClick={() => onChange(null)}>
            {t('remove')}
          </Button>
        )}
      </div>
      <p className="text-xs text-muted">{t('hint')}</p>
      <FaultNotice error={refusal} />
    </div>
  );
}
