import { useMessages } from 'next-intl';
import type { ReactElement } from 'react';
import { OurWork } from '@/components/map/our-work';
import { RiskOverview } from '@/components/map/risk-overview';
import { Icon } from '@/components/site/icon';
import { Invitation } from '@/components/site/invitation';
import { PicturedIntro } from '@/components/site/page-intro';
import { Notes, Picture } from '@/components/site/picture';
import { Section } from '@/components/site/section';
import { SitePage } from '@/components/site/site-page';
import { buttonClass } from '@/components/ui/button';
import { heldContent } from '@/lib/site/content';
import { metadataFor } from '@/lib/site/metadata-for';
import { previewedZones } from '@/lib/site/risk-zones';

export const generateMetadata = metadataFor('riskMapping');

export default function RiskMappingPage(): ReactElement {
  const { title, text, action, picture, layers, overview } = useMessages().riskMapping;
  const figure = <Picture name="risk" alt={picture} marked eager />;
  return (
    <SitePage page="riskMapping">
      <div data-theme="dark">
        <PicturedIntro page="riskMapping" title={title} text={text} picture={figure}>
          <a href="#map" className={buttonClass({ variant: 'primary', size: 'lg' })}>
            {action}
            <Icon name="down" />
          </a>
        </PicturedIntro>
      </div>
      <Section title={layers.title} text={layers.text}>
        <Notes notes={Object.values(layers.items)} />
      </Section>
      <Section id="map" title={overview.title} text={overview.text} tone="surface">
        <RiskOverview zones={previewedZones.get() ?? heldContent().zones} />
      </Section>
      <OurWork />
      <Invitation page="riskMapping" />
    </SitePage>
  );
}
