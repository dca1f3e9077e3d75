import { ClipboardPen } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { FilePicker } from '@/components/console/kit/files/choose-files';
import { DialogButton } from '@/components/console/kit/forms/dialogs';
import { useWorkspace, type ShownTarget } from '@/components/console/workspace/context';
import { Section } from '@/components/console/workspace/inspector';
import { AddressLink } from '@/components/console/workspace/navigation';
import { Button } from '@/components/ui/button';
import { FaultNotice } from '@/components/ui/notice';
import { findingDecisions, type FindingDecision } from '@/lib/records/dig-vocabulary';
import type { Finding } from '@/lib/records/schemas/finding';
import { FindingDetails, useAddPhotos } from './finding-details';
import { DecisionDialog, RecordDialog, stepOf } from './finding-dialogs';
import { useDigLists } from './queries';

interface CardProps {
  finding: Finding;
  findings: Finding[];
  target: ShownTarget;
}

function FindingCard({ finding, findings, target }: CardProps): ReactElement {
  const t = useTranslations();
  const { canChange, canShare: isAdmin } = useWorkspace();
  const addPhotos = useAddPhotos();
  // The dialog outlives its button, so that it can say so if a colleague decides first.
  const [deciding, setDeciding] = useState<FindingDecision>();
  const { id, state, outcome, targetId, itemTargetId } = finding;
  // A decision names the version of the target that the team was sent to, so it is made there.
  const isAnswer = targetId === target.id;
  const decisions = outcome === 'ordnance' ? (['accept'] as const) : findingDecisions;
  const elsewhere = [targetId, itemTargetId].find((other) => other && other !== target.id);
  return (
    <li className="grid grid-cols-1 gap-2 rounded-sm border border-line p-3">
      <FindingDetails finding={finding} />
      {elsewhere && (
        <AddressLink to={{ chosen: elsewhere }} className="py-1 text-link">
          {t(`digStage.finding.${elsewhere === targetId ? 'answers' : 'itemTarget'}`, {
            id: elsewhere,
          })}
        </AddressLink>
      )}
      {canChange && (
        <div className="grid grid-cols-2 gap-2">
          <DialogButton
            aria-disabled={state === 'corrected'}
            dialog={(close) => (
              <RecordDialog {...{ target, findings }} corrects={finding} onClose={close} />
            )}
          >
            {t('digStage.record.correct')}
          </DialogButton>
          <FilePicker multiple onFiles={(files) => addPhotos(finding, files)}>
            {t('targets.photos.add')}
          </FilePicker>
          {(state === 'queued' || finding.decision) &&
            isAnswer &&
            decisions.map((decision) => (
              <Button
                key={decision}
                size="sm"
                aria-haspopup="dialog"
                aria-disabled={state !== 'queued' || (outcome === 'seed' && !isAdmin)}
                onClick={() => setDeciding(decision)}
              >
                {t(`digStage.decide.steps.${stepOf(finding, decision)}`)}…
              </Button>
            ))}
        </div>
      )}
      {deciding && (
        <DecisionDialog
          {...{ finding, target }}
          decision={deciding}
          others={findings.filter((other) => other.id !== id)}
          onClose={() => setDeciding(undefined)}
        />
      )}
    </li>
  );
}

/** What teams found at a target, oldest first, and the lists that hold it. */
export function TargetFindings({ target }: { target: ShownTarget }): ReactElement | null {
  const t = useTranslations('digStage');
  const { mission, canChange, stage } = useWorkspace();
  const { data, error } = useApiQuery('GET /missions/{id}/findings', {
    params: { id: mission.id },
    query: { target: target.id, limit: 1000 },
  });
  const listed = useDigLists(target.id);
  const lists = listed.data?.items ?? [];
  const findings = data?.items ?? [];
  if (!(canChange && stage === 'dig') && findings.length + lists.length === 0 && !error)
    return null;

  return (
    <Section title={t('finding.title')}>
      {listed.data && (
        <p className="flex flex-wrap items-center gap-x-2 text-muted">
          {t(lists.length > 0 ? 'finding.onLists' : 'finding.onNoList')}
          {lists.map(({ id }) => (
            <AddressLink
              key={id}
              to={{ stage: 'dig', tab: 'digLists', chosen: id }}
              className="py-1 text-link"
            >
              {id}
            </AddressLink>
          ))}
        </p>
      )}
      <FaultNotice error={error} />
      {canChange && (
        <DialogButton
          icon={ClipboardPen}
          aria-disabled={!data}
          dialog={(close) => <RecordDialog {...{ target, findings, lists }} onClose={close} />}
        >
          {t('record.open')}
        </DialogButton>
      )}
      {findings.length > 0 && (
        <ol className="grid grid-cols-1 gap-2">
          {findings.map((finding) => (
            <FindingCard key={finding.id} {...{ finding, findings, target }} />
          ))}
        </ol>
      )}
    </Section>
  );
}
