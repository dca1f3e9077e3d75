import { Eye } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useRef, type ReactElement } from 'react';
import { DialogButton } from '@/components/console/kit/forms/dialogs';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { FaultNotice } from '@/components/ui/notice';
import type { SiteDraft } from './use-site-draft';

/** The buttons of an editor's form, which stay in view above it. */
export function DraftBar<Changes extends object>({
  draft,
  previewPage,
}: {
  draft: SiteDraft<Changes>;
  previewPage: string;
}): ReactElement {
  const t = useTranslations('siteEditor');
  const common = useTranslations('console.common');
  const bar = useRef<HTMLDivElement>(null);
  useEffect(() => {
    bar.current?.closest('form')?.querySelector<HTMLElement>('[aria-invalid]')?.focus();
  }, [draft.problems]);
  const count = Object.keys(draft.changes).length;
  const isIdle = count === 0 || draft.busy;
  const confirmDiscard = (close: () => void): ReactElement => (
    <Dialog title={t('discardTitle')} onClose={close}>
      <div className="flex flex-wrap justify-end gap-2">
        <Button variant="quiet" onClick={close}>
          {common('cancel')}
        </Button>
        <Button
          variant="primary"
          onClick={() => {
            draft.discard();
            close();
          }}
        >
          {t('discard')}
        </Button>
      </div>
    </Dialog>
  );
  return (
    <div ref={bar} className="sticky top-0 z-10 grid gap-2 border-b border-line bg-ground py-2">
      <div className="flex flex-wrap items-center gap-2">
        <p className="mr-auto text-sm text-muted max-sm:w-full">{t('unsaved', { count })}</p>
        <DialogButton size="md" variant="quiet" aria-disabled={isIdle} dialog={confirmDiscard}>
          {t('discard')}
        </DialogButton>
        <Button aria-disabled={draft.busy} onClick={() => draft.preview(previewPage)}>
          <Eye aria-hidden />
          {t('preview.action')}
        </Button>
        <Button type="submit" variant="primary" aria-disabled={isIdle}>
          {t('save')}
        </Button>
      </div>
      <FaultNotice error={draft.refusal} />
    </div>
  );
}

/** For a field's props: why it was refused, in place of its hint. */
export function marked(
  problem: string | undefined,
  hint?: string,
): { hint?: ReactElement | string; 'aria-invalid'?: true } {
  if (!problem) return { hint };
  const sentence = problem.charAt(0).toUpperCase() + problem.slice(1);
  return { hint: <span className="text-fault">{sentence}</span>, 'aria-invalid': true };
}
