'use client';

import {
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type ReactElement,
  type RefObject,
} from 'react';
import { OutlinePicture } from '@/components/map/outline-picture';
import { Button } from '@/components/ui/button';
import { lazyPart } from '@/components/ui/lazy-part';
import type { MeasuredField } from '@/lib/enquiries/field';
import { fieldLimits } from '@/lib/enquiries/limits';
import { hectares } from '@/lib/geo/hectares';
import type { Messages } from '@/lib/i18n/catalogues';
import type { Locale } from '@/lib/i18n/routing';
import { EnquiryForm, Problem, type EnquiryFormProps } from './enquiry-form';
import type { MapSetting } from './field-map';
import type { FormState } from './form-state';

// Which of the two shows is the style sheet's work, since a stand-in is given no text.
const FieldMap = lazyPart(async () => (await import('./field-map')).FieldMap, {
  Loading: () => <i data-loading />,
  Failed: () => <i data-failed />,
});

interface Words {
  words: Messages['requestSurvey']['outline'] & { tooLarge: string };
  map: MapSetting;
}

interface PickerProps extends Words {
  locale: Locale;
  state: FormState;
  sending: boolean;
  /** While a file is being read, whether it will be of use. */
  readingRef: RefObject<Promise<boolean> | null>;
}

function parsed(outline = ''): MeasuredField | null {
  try {
    return JSON.parse(outline);
  } catch {
    return null;
  }
}

/** A field's outline, drawn or read from a file. It lives in a hidden control, so the draft keeps it. */
function OutlinePicker({
  words,
  map,
  locale,
  state,
  sending,
  readingRef,
}: PickerProps): ReactElement {
  const kept = useRef<HTMLInputElement>(null);
  const chooser = useRef<HTMLInputElement>(null);
  const [outline, setOutline] = useState(() => parsed(state.typed?.outline));
  const [mapShown, setMapShown] = useState(false);
  const [busy, setBusy] = useState(false);
  const [fileProblem, setFileProblem] = useState<string>();
  const [fileName, setFileName] = useState<string>();
  const problem = fileProblem ?? state.outlineProblem;
  const area = outline?.areaM2 ? `${hectares(outline.areaM2, locale)} ${words.ha}` : null;

  function change(next: MeasuredField | null, from?: string): void {
    setOutline(next);
    setFileName(from);
    setFileProblem(undefined);
    if (!kept.current) return;
    kept.current.value = next ? JSON.stringify(next) : '';
    kept.current.dispatchEvent(new Event('input', { bubbles: true }));
  }

  async function read(file: File): Promise<boolean> {
    const answer =
      file.size > fieldLimits.fileBytes
        ? { message: words.tooLarge }
        : await fetch('/api/contact/field', {
            method: 'POST',
            headers: { 'Accept-Language': locale },
            body: file,
            signal: AbortSignal.timeout(60_000),
          })
            .then((response) => response.json())
            .catch(() => ({}));
    // Another file was chosen meanwhile.
    if (chooser.current?.files?.[0] !== file) return false;
    chooser.current.value = '';
    readingRef.current = null;
    setBusy(false);
    if (answer.field) change(answer, file.name);
    else
      setFileProblem(
        `${file.name}: ${answer.fields?.[0]?.reason ?? answer.message ?? words.unread}`,
      );
    return Boolean(answer.field);
  }

  function takeFile(): void {
    const file = chooser.current?.files?.[0];
    setBusy(Boolean(file));
    readingRef.current = file ? Promise.resolve(file).then(read) : null;
  }

  // A file may have been chosen while the scripts were loading.
  const takeEarlyFile = useEffectEvent(takeFile);
  useEffect(() => {
    const control = kept.current;
    const show = (): void => {
      setOutline(parsed(control?.value));
      setFileName(undefined);
      setFileProblem(undefined);
      if (!control?.value) setMapShown(false);
    };
    control?.addEventListener('fill', show);
    queueMicrotask(takeEarlyFile);
    return () => control?.removeEventListener('fill', show);
  }, []);

  return (
    <div inert={sending} className="grid grid-cols-1 gap-5">
      <input
        ref={kept}
        hidden
        id="enquiry-outline"
        name="outline"
        autoComplete="off"
        defaultValue={state.typed?.outline}
      />
      <div className="noscript:hidden">
        <Button
          size="lg"
          aria-expanded={mapShown}
          className="max-sm:w-full"
          onClick={() => setMapShown(!mapShown)}
        >
          {mapShown ? words.hideMap : words.draw}
        </Button>
        {mapShown && (
          <div className="group mt-4">
            <FieldMap {...map} outline={outline} area={area} onChange={change} />
            <p className="hidden h-96 place-content-center bg-raised text-muted group-has-data-loading:grid">
              {words.loading}
            </p>
            <div role="alert" className="hidden text-sm group-has-data-failed:block">
              <Problem>{words.mapFailed}</Problem>
            </div>
          </div>
        )}
      </div>
      <div>
        <div aria-live="polite">
          {outline && (
            <div className="mb-5 flex items-center gap-4 border-l-2 border-accent bg-ground p-4">
              <OutlinePicture shapes={[outline.field]} className="size-14" />
              <p className="min-w-0 grow text-sm wrap-anywhere text-muted">
                {words.yours}{' '}
                <span className="block type-heading text-ink tabular-nums">
                  {area ?? words.unfinished}
                </span>{' '}
                {fileName}
              </p>
              <Button
                variant="quiet"
                className="noscript:hidden"
                onClick={() => {
                  change(null);
                  chooser.current?.focus();
                }}
              >
                {words.remove}
              </Button>
            </div>
          )}
        </div>
        <label htmlFor="field-file" className="text-sm font-medium">
          {words.file}
        </label>
        <input
          ref={chooser}
          id="field-file"
          name="file"
          type="file"
          onChange={takeFile}
          aria-invalid={problem ? true : undefined}
          aria-describedby="field-file-note"
          className="mt-2 block w-full cursor-pointer rounded-sm border border-dashed border-edge p-2 text-sm text-muted outline-offset-0 file:mr-4 file:min-h-10 file:cursor-pointer file:rounded-sm file:bg-raised file:px-4 file:font-medium file:text-ink aria-invalid:border-fault"
        />
        <div id="field-file-note" aria-live="polite" className="text-sm wrap-anywhere *:mt-2">
          {problem && <Problem>{problem}</Problem>}
          <p className="text-muted">{busy ? words.reading : words.fileHint}</p>
        </div>
      </div>
    </div>
  );
}

export function SurveyForm({ words, map, ...form }: EnquiryFormProps & Words): ReactElement {
  const readingRef = useRef<Promise<boolean>>(null);
  return (
    <EnquiryForm
      {...form}
      ready={async () => readingRef.current ?? true}
      before={(state, sending) => (
        <OutlinePicker {...{ words, map, state, sending, readingRef }} locale={form.locale} />
      )}
    />
  );
}
