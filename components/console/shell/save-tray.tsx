'use client';

import { Check, CircleAlert, LoaderCircle } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, type ReactElement } from 'react';
import { UnsentRowsTray } from '@/components/console/features/digs/unsent-rows';
import {
  useLeaveWarning,
  useOutcomes,
  useReportOutcome,
  useSession,
} from '@/components/console/kit/data/provider';
import { Percent } from '@/components/console/kit/values';
import { Button } from '@/components/ui/button';

const SAVED_SHOWN_MS = 5000;

/** Says how each change is faring. It floats, so it moves nothing, and a refusal stays until it is read. */
export function SaveTray(): ReactElement {
  const t = useTranslations('console.saves');
  const outcomes = useOutcomes();
  const report = useReportOutcome();
  const { ended } = useSession();
  const saving = outcomes.findLast(({ state }) => state === 'saving');
  const latest = saving ?? outcomes.find(({ state }) => state === 'saved');
  const failures = outcomes.filter(({ why }) => why !== undefined);

  useEffect(() => {
    if (latest?.state !== 'saved') return;
    const timer = setTimeout(() => report(latest.id, null), SAVED_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [latest, report]);

  // Leaving now could drop changes that are still waiting for their turn.
  useLeaveWarning(outcomes.some(({ state, share }) => state === 'saving' && share === undefined));

  return (
    <section
      aria-label={t('label')}
      className="pointer-events-none fixed inset-x-3 bottom-16 z-1100 mx-auto grid max-w-md justify-items-center gap-2 text-sm in-[body:has([data-reviewing])]:top-1.5 in-[body:has([data-reviewing])]:bottom-auto print:hidden"
    >
      <UnsentRowsTray />
      {failures.length > 0 && (
        <div className="pointer-events-auto flex w-full items-end gap-3 rounded-md border border-fault bg-raised p-3 shadow-2xl">
          <CircleAlert aria-hidden className="mt-0.5 size-4 shrink-0 self-start text-fault" />
          <div
            role="alert"
            tabIndex={0}
            className="grid max-h-48 flex-1 gap-2 overflow-y-auto wrap-anywhere"
          >
            {failures.map(({ id, state, what, why }) => (
              <p key={id}>
                <strong className="font-semibold">{t(state, { what })}</strong> {why}
              </p>
            ))}
          </div>
          <Button size="sm" onClick={() => failures.forEach(({ id }) => report(id, null))}>
            {t('understood')}
          </Button>
        </div>
      )}
      <div role="status" className="min-h-9">
        {latest && !ended && (
          <p className="flex min-h-9 items-center gap-2 rounded-md border border-edge bg-raised px-3 py-1.5 wrap-anywhere shadow-xl">
            {saving ? (
              <LoaderCircle
                aria-hidden
                className="size-4 shrink-0 text-muted motion-safe:animate-spin"
              />
            ) : (
              <Check aria-hidden className="size-4 shrink-0 text-ok" />
            )}
            {t(latest.state, { what: latest.what })}
            {latest.share !== undefined && (
              <span aria-hidden className="shrink-0 text-muted tabular-nums">
                <Percent value={latest.share} />
              </span>
            )}
          </p>
        )}
      </div>
    </section>
  );
}
