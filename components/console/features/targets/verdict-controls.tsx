import { LoaderCircle, Undo2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { KeyboardEvent, ReactElement } from 'react';
import { useDraftText } from '@/components/console/kit/forms/use-draft';
import { isShortcut } from '@/components/console/kit/keys';
import { Status } from '@/components/console/kit/status';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { textLimits, type DetectionStatus } from '@/lib/records/vocabulary';
import { thoseThatCanTake, type TargetVersion, type Verdicts } from './use-verdicts';

// By the key's place, not its letter, so that they work on a Ukrainian layout too.
const verdictKeys: Record<string, DetectionStatus> = {
  KeyC: 'CONFIRMED',
  KeyD: 'DISMISSED',
  KeyR: 'REMOVED',
  KeyO: 'UNREVIEWED',
};

/**
 * Gives `items` the verdict that a key stands for, or takes back the last one. Pass only what is on
 * screen. The answer is undefined for any other key, and tells a list where to go next.
 */
export function onVerdictKey(
  event: KeyboardEvent,
  verdicts: Verdicts,
  items: TargetVersion[],
): { sent?: boolean; tookBack?: string } | undefined {
  if (!isShortcut(event)) return undefined;
  const status = verdictKeys[event.code];
  if (!status && event.code !== 'KeyU') return undefined;
  event.preventDefault();
  return status ? { sent: verdicts.give(items, status) } : { tookBack: verdicts.takeBack() };
}

const steps = ['CONFIRMED', 'DISMISSED', 'REMOVED', 'UNREVIEWED'] as const;

interface VerdictButtonsProps {
  items: TargetVersion[];
  verdicts: Verdicts;
  size?: 'sm' | 'md' | 'lg';
  /** Says on each button how many of the items can take its verdict. */
  counted?: boolean;
}

/** All four verdicts, for a grid. One that cannot be given keeps its place, so none turns into another. */
export function VerdictButtons({
  items,
  verdicts,
  size,
  counted,
}: VerdictButtonsProps): ReactElement {
  const t = useTranslations('mission.review');
  return (
    <>
      {steps.map((status) => {
        const count = thoseThatCanTake(items, status).length;
        return (
          <Button
            key={status}
            size={size}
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
export function VerdictStatus({
  item,
  verdicts,
}: {
  item: TargetVersion;
  verdicts: Verdicts;
}): ReactElement {
  const t = useTranslations('console.common');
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
