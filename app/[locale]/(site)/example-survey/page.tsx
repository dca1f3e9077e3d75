import { getLocale } from 'next-intl/server';
import type { ReactElement } from 'react';
import { Dig } from '@/components/example/story/dig';
import { Explore } from '@/components/example/story/explore';
import { Fly } from '@/components/example/story/fly';
import { Fuse } from '@/components/example/story/fuse';
import { HandOver } from '@/components/example/story/hand-over';
import { Look } from '@/components/example/story/look';
import { Opening } from '@/components/example/story/opening';
import { Trial } from '@/components/example/story/trial';
import { Invitation } from '@/components/site/invitation';
import { SitePage } from '@/components/site/site-page';
import { examplePack, rawFiles } from '@/lib/example/downloads';
import { exampleSnapshot } from '@/lib/example/snapshot';
import { exampleStory } from '@/lib/example/story';
import { translator } from '@/lib/i18n/catalogues';
import { reportContents } from '@/lib/report/contents';
import { metadataFor } from '@/lib/site/metadata-for';

export const generateMetadata = metadataFor('exampleSurvey');

export default async function ExampleSurveyPage(): Promise<ReactElement> {
  const locale = await getLocale();
  const story = await exampleStory();
  const report = await reportContents(exampleSnapshot(story, translator(locale)));
  return (
    <SitePage page="exampleSurvey">
      <section data-theme="dark">
        <Opening story={story} />
        <Explore story={story} />
      </section>
      <Fly story={story} />
      <Look story={story} />
      <Fuse story={story} />
      <Dig story={story} />
      <Trial story={story} />
      <HandOver report={report} pack={await examplePack(locale)} raw={await rawFiles(locale)} />
      <Invitation page="exampleSurvey" />
    </SitePage>
  );
}
