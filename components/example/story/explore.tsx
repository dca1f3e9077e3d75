import { useLocale, useMessages } from 'next-intl';
import type { ReactElement } from 'react';
import { fileAddress } from '@/components/example/addresses';
import { figuresOf } from '@/components/example/explorer/build-data';
import {
  Figures,
  frame,
  Invented,
  MapKey,
  PanelHeading,
} from '@/components/example/explorer/frame';
import { LazyExplorer, RetryButton } from '@/components/example/explorer/lazy-explorer';
import { buttonClass } from '@/components/ui/button';
import type { Story } from '@/lib/example/story';
import { translator } from '@/lib/i18n/catalogues';
import { StillMap } from './chapter';

/** The explorer, and the still map that stands in for it. */
export function Explore({ story }: { story: Story }): ReactElement {
  const locale = useLocale();
  const t = translator(locale);
  const text = useMessages().exampleSurvey;
  const { title, poster, noScript, failed, retry, views } = text.explorer;
  return (
    <div className="page-width pt-20 pb-14 lg:pt-32 lg:pb-24">
      <div className="grid grid-cols-1 gap-x-8 gap-y-5 lg:grid-cols-2">
        <h2 className="max-w-xl type-title">{title}</h2>
        <p className="max-w-2xl type-lead lg:pt-1.5">{text.explorer.text}</p>
      </div>
      <div id="map" className="mt-10 scroll-mt-3 lg:mt-14">
        <LazyExplorer src={fileAddress('explorer.json', locale)}>
          <div className={frame.whole}>
            <p className={`${frame.bar} px-5 text-sm text-muted`}>
              <span className="hidden noscript:inline">{noScript}</span>
              <span className="hidden group-has-data-failed/explorer:inline">{failed}</span>
              <span className="hidden group-has-data-failed/explorer:inline">
                <RetryButton className={buttonClass()}>{retry}</RetryButton>
              </span>
            </p>
            <div className={frame.map}>
              <StillMap name="detections" alt={poster} />
              <MapKey text={text} view="detections" />
            </div>
            <div className={frame.figures}>
              <Figures labels={text.figures} values={figuresOf(story, t)} />
              <Invented text={t('console.invented.example')} />
            </div>
            <div className={frame.side}>
              <div className={frame.panel}>
                <PanelHeading {...views.detections} />
              </div>
            </div>
          </div>
        </LazyExplorer>
      </div>
    </div>
  );
}
