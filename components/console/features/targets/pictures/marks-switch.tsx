import { Eye, EyeOff } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { isShortcut } from '@/components/console/kit/keys';
import { Button } from '@/components/ui/button';
import { useTargets } from '@/components/console/features/targets/provider';

/** Hears a shortcut wherever the focus is, since a reviewer's is seldom on the pictures. */
export function usePageKey(onKey: (event: KeyboardEvent) => void): void {
  const hear = useEffectEvent(onKey);
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      if (!event.defaultPrevented && isShortcut(event)) hear(event);
    };
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}

/** Hides and shows the marks on every picture, as H does. */
export function MarksSwitch({ compact }: { compact?: boolean }): ReactElement {
  const t = useTranslations('layers.pictures');
  const { showsMarks, setShowsMarks } = useTargets();
  const flip = (): void => setShowsMarks(!showsMarks);
  usePageKey(({ code }) => code === 'KeyH' && flip());
  const label = t(showsMarks ? 'hideMarks' : 'showMarks');
  return (
    <Button size="sm" variant="quiet" aria-keyshortcuts="H" title={`${label} (H)`} onClick={flip}>
      {showsMarks ? <EyeOff aria-hidden /> : <Eye aria-hidden />}
      <span className={compact ? 'sr-only' : 'max-sm:sr-only'}>{label}</span>
      {!compact && (
        <kbd
          aria-hidden
          className="rounded-sm border border-line px-1 font-sans text-xs max-sm:hidden pointer-coarse:hidden"
        >
          H
        </kbd>
      )}
    </Button>
  );
}
