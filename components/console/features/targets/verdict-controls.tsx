import { LoaderCircle, Undo2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useDraftText } from '@/components/console/kit/forms/use-draft';
import { Status } from '@/components/console/kit/status';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { textLimits } from '@/lib/records/vocabulary';
import { useTargets } from './provider';
import { thoseThatCanTake, type TargetVersion, type Verdicts } from './use-verdicts';

const steps = ['CONFIRMED', 'DISMISSED', 'REMOVED', 'UNREVIEWED'] as const;

interface VerdictButtonsProps {
  items: TargetVersion[];
  /** For a selection: small buttons that each say how many of the items can take its verdict. */
  counted?: boolean;
}

/** All four verdicts, for a grid. One that cannot be given keeps its place, so none turns into another. */
export function VerdictButtons({ items, counted }: VerdictButtonsProps): ReactElement {
  const t = useTranslations('mission.review');
  const { verdicts } = useTargets();
  return (
    <>
      {steps.map((status) => {
        const count = thoseThatCanTake(items, status).length;
        return (
          <Button
            key={status}
            size={counted ? 'sm' : 'md'}
            variant={status === 'CONFIRMED' ? 'primary' : 'secondary'}
            className="touch-manipulation leading-tight"
            aria-disabled={count === 0}
            onClick={() => verdicts.give(items, status)}
          >
            {t(`steps.${status}`)}
            {counted && ` (${count})`}
          </Button>
        );
      })}
    </>
  );
}

export function TakeBackButton({
  verdicts: { last, takeBack },
  className = '',
}: {
  verdicts: Verdicts;
  className?: string;
}): ReactElement {
  const t = useTranslations('mission.review');
  return (
    <Button
      size="sm"
      variant="quiet"
      className={`min-w-0 ${className}`}
      aria-disabled={!last}
      onClick={takeBack}
    >
      <Undo2 aria-hidden />
      <span className="truncate">{last ? t('takeBackNamed', { what: last }) : t('takeBack')}</span>
    </Button>
  );
}

/** A target's status. A verdict is never shown before it is saved. */
export function VerdictStatus({ item }: { item: TargetVersion }): ReactElement {
  const t = useTranslations('console.common');
  const { verdicts } = useTargets();
  if (!verdicts.isSaving(item.id)) return <Status status={item.status} />;
  return (
    <Badge icon={<LoaderCircle aria-hidden className="motion-safe:animate-spin" />}>
      {t('saving')}
    </Badge>
  );
}

/** The note that goes with a target's next verdict. */
export function VerdictNote({ id, className }: { id: string; className?: string }): ReactElement {
  const t = useTranslations('mission.review');
  const [note, setNote] = useDraftText(`note ${id}`);
  return (
    <Input
      label={t('note')}
      className={className}
      maxLength={textLimits.notes}
      value={note}
      onChange={(event) => setNote(event.target.value)}
    />
  );
}
