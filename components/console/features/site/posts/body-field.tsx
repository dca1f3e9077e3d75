import { ImagePlus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRef, useState, type ReactElement } from 'react';
import { NOTHING_SAVED, useSave } from '@/components/console/kit/data/use-save';
import { FilePicker } from '@/components/console/kit/files/choose-files';
import { Button } from '@/components/ui/button';
import { Input, Textarea } from '@/components/ui/field';
import { FaultNotice } from '@/components/ui/notice';
import type { Locale } from '@/lib/i18n/routing';
import { marked } from '@/components/console/features/site/draft-bar';

interface BodyFieldProps {
  lang: Locale;
  value: string;
  problem: string | undefined;
  onChange: (body: string) => void;
}

/** A post's Markdown. A picture goes in where the cursor was, once it has its alt text. */
export function BodyField({ lang, value, problem, onChange }: BodyFieldProps): ReactElement {
  const t = useTranslations('newsEditor');
  const common = useTranslations('console.common');
  const { save, saving, refusal } = useSave({ inline: true });
  const area = useRef<HTMLTextAreaElement>(null);
  const cursor = useRef<number>(null);
  const [src, setSrc] = useState<string>();
  const [alt, setAlt] = useState('');

  const upload = (body: File): Promise<boolean> =>
    save(t('picture.add'), async (api) => {
      setSrc((await api('POST /site/pictures', { body })).src);
      return NOTHING_SAVED;
    });

  function close(): void {
    setSrc(undefined);
    setAlt('');
    area.current?.focus();
  }

  function insert(): void {
    if (!alt.trim()) return;
    const at = cursor.current ?? value.length;
    const picture = `![${alt.trim().replace(/[\\[\]`*_<]/g, '\\$&')}](${src})`;
    const parts = [value.slice(0, at).trimEnd(), picture, value.slice(at).trimStart()];
    onChange(parts.join('\n\n').trimStart());
    cursor.current = null;
    close();
  }

  return (
    <>
      <Textarea
        ref={area}
        label={t('body')}
        lang={lang}
        rows={14}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        onKeyUp={({ currentTarget }) => (cursor.current = currentTarget.selectionEnd)}
        onClick={({ currentTarget }) => (cursor.current = currentTarget.selectionEnd)}
        {...marked(problem, t('bodyHint'))}
      />
      {src ? (
        <div className="flex flex-wrap items-start gap-3 border border-line p-3">
          {/* eslint-disable-next-line @next/next/no-img-element -- it was sized when it was stored */}
          <img src={src} alt="" className="size-24 object-contain" />
          <div className="grid min-w-48 flex-1 gap-2">
            <Input
              autoFocus
              label={t('picture.alt')}
              hint={t('picture.altHint')}
              lang={lang}
              value={alt}
              onChange={({ target }) => setAlt(target.value)}
              onKeyDown={(event) => {
                if (event.key !== 'Enter') return;
                event.preventDefault();
                insert();
              }}
            />
            <div className="flex gap-2">
              <Button size="sm" variant="primary" aria-disabled={!alt.trim()} onClick={insert}>
                {t('picture.insert')}
              </Button>
              <Button size="sm" variant="quiet" onClick={close}>
                {common('cancel')}
              </Button>
            </div>
          </div>
        </div>
      ) : (
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <FilePicker onFiles={([file]) => file && upload(file)}>
            <ImagePlus aria-hidden />
            {saving ? t('picture.sending') : t('picture.add')}
          </FilePicker>
          <p className="text-xs text-muted">{t('picture.hint')}</p>
        </div>
      )}
      <FaultNotice error={refusal} />
    </>
  );
}
