'use client';

import {
  createContext,
  use,
  useEffect,
  useRef,
  useState,
  type ComponentProps,
  type ReactElement,
  type ReactNode,
} from 'react';
import { lazyPart } from '@/components/ui/lazy-part';

const Explorer = lazyPart(async () => (await import('./explorer')).FetchedExplorer, {
  Failed: () => <i data-failed />,
});

const Retry = createContext<(() => void) | undefined>(undefined);

/** For the stand-in to offer once the explorer has failed. */
export function RetryButton(props: ComponentProps<'button'>): ReactElement {
  return <button type="button" {...props} onClick={use(Retry)} />;
}

/**
 * Fetches the explorer when its place comes into view, or when somebody starts to use the keyboard,
 * who would otherwise tab straight past it. `children` stand in until then, and if it fails.
 * It then tries again when the network returns.
 */
export function LazyExplorer({
  src,
  children,
}: {
  src: string;
  children: ReactNode;
}): ReactElement {
  const place = useRef<HTMLDivElement>(null);
  const [wanted, setWanted] = useState(false);
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    const want = (): void => setWanted(true);
    const observer = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) want();
    });
    if (place.current) observer.observe(place.current);
    addEventListener('keydown', want);
    return () => {
      observer.disconnect();
      removeEventListener('keydown', want);
    };
  }, []);

  useEffect(() => {
    const retryIfFailed = (): void => {
      if (place.current?.querySelector('[data-failed]')) setAttempt((last) => last + 1);
    };
    addEventListener('online', retryIfFailed);
    return () => removeEventListener('online', retryIfFailed);
  }, []);

  return (
    <div ref={place} className="group/explorer">
      {wanted && <Explorer key={attempt} src={src} />}
      <div className="group-has-data-explorer/explorer:hidden">
        <Retry value={() => setAttempt(attempt + 1)}>{children}</Retry>
      </div>
    </div>
  );
}
