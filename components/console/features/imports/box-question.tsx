import { useTranslations } from 'next-intl';
import type { FormEvent, ReactElement } from 'react';
import type { BoxChoices, PendingImport } from '@/components/console/kit/files/questions';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { Panel } from '@/components/ui/panel';

export const boxQuestions = ['image-needed', 'size-differs', 'anchor-needed'] as const;

interface BoxQuestionProps {
  asked: NonNullable<PendingImport['boxQuestion']>;
  onAnswer(answer: BoxChoices): void;
}

const valuesOf = (event: FormEvent<HTMLFormElement>): Record<string, unknown> => {
  event.preventDefault();
  return Object.fromEntries(new FormData(event.currentTarget));
};

/** Why a file's boxes cannot be placed yet, with the answers that are safe. There may be none. */
export function BoxQuestion({ asked, onAnswer }: BoxQuestionProps): ReactElement {
  const t = useTranslations('boxes.questions');
  const { code, message, images = [], imageSize, isSizeAsked } = asked;
  function submitSize(event: FormEvent<HTMLFormElement>): void {
    const { width, height } = valuesOf(event);
    onAnswer({ imageSize: `${width}x${height}` });
  }
  return (
    <Panel title={t(code)} className="col-span-full border-accent!">
      <div className="grid justify-items-start gap-3 p-4 text-sm">
        <p className="wrap-anywhere">{message}</p>
        <div className="flex flex-wrap gap-2 empty:hidden">
          {images.map((image) => (
            <Button key={image} className="wrap-anywhere" onClick={() => onAnswer({ image })}>
              {t('isLayer', { image })}
            </Button>
          ))}
          {imageSize && <Button onClick={() => onAnswer({ imageSize })}>{t('scale')}</Button>}
          {code === 'anchor-needed' &&
            (['corner', 'centre'] as const).map((anchor) => (
              <Button key={anchor} onClick={() => onAnswer({ anchor })}>
                {t(anchor)}
              </Button>
            ))}
        </div>
        {isSizeAsked && (
          <form onSubmit={submitSize} className="flex flex-wrap items-end gap-3">
            {(['width', 'height'] as const).map((name) => (
              <Input key={name} required name={name} type="number" min={1} label={t(name)} />
            ))}
            <Button type="submit">{t('scale')}</Button>
          </form>
        )}
      </div>
    </Panel>
  );
}

/** Names for classes that a file only numbers, so that they can be given categories. */
export function ClassNames({ onAnswer }: Pick<BoxQuestionProps, 'onAnswer'>): ReactElement {
  const t = useTranslations('boxes.classes');
  return (
    <form
      onSubmit={(event) => onAnswer({ classes: String(valuesOf(event).classes) || undefined })}
      className="col-span-full flex items-end gap-3"
    >
      <Input name="classes" maxLength={5000} label={t('label')} className="min-w-0 flex-1" />
      <Button type="submit">{t('use')}</Button>
    </form>
  );
}
