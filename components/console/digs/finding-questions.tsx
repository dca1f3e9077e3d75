import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Choice } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { distanceM } from '@/lib/geo/geodesic';
import type { Position } from '@/lib/geo/position';
import { NEIGHBOUR_REACH_M } from '@/lib/records/dig-vocabulary';
import { doubtAboutDate } from '@/lib/records/finding-facts';
import type { MissionArea } from '@/lib/records/mission-area';

interface FindingQuestionsProps {
  at: string | null;
  place: Position | null;
  target?: Position & { searchRadiusM: number };
  mission: MissionArea;
}

function showWhole(question: HTMLElement | null): void {
  question?.scrollIntoView?.({ block: 'nearest' });
}

/** Asks about a date or a position that looks like a slip. The form is not sent until each is ticked. */
export function FindingQuestions({
  at,
  place,
  target,
  mission,
}: FindingQuestionsProps): ReactElement {
  const t = useTranslations('digStage.questions');
  const doubt = at && doubtAboutDate(at);
  const fromCentreKm = place ? distanceM(mission, place) / 1000 : 0;
  const fromTargetM = place && target ? distanceM(target, place) : 0;
  const isOutside = fromCentreKm > mission.radiusKm;
  const isFar = fromTargetM > (target?.searchRadiusM ?? 0) + NEIGHBOUR_REACH_M;
  const questions = [
    doubt && t(doubt, { date: at.slice(0, 10) }),
    isOutside
      ? t('outside', { km: fromCentreKm, radiusKm: mission.radiusKm })
      : isFar && t('far', { metres: fromTargetM }),
  ].filter((question) => typeof question === 'string' && question !== '');
  return (
    <>
      {questions.map((question) => (
        <div
          key={String(question)}
          ref={showWhole}
          className="scroll-mb-20"
          onFocus={({ currentTarget }) => showWhole(currentTarget)}
        >
          <Notice tone="caution">
            <Choice required>{question}</Choice>
          </Notice>
        </div>
      ))}
    </>
  );
}
