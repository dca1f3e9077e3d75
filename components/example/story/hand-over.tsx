import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { fileAddress } from '@/components/example/addresses';
import { Icon } from '@/components/site/icon';
import { buttonClass } from '@/components/ui/button';
import type { Download } from '@/lib/example/downloads';
import type { ReportContents } from '@/lib/report/contents';
import { reportTitle } from '@/lib/report/report';
import { paragraphsOf, questions } from '@/lib/report/sections/plain-words';
import { wordingIn } from '@/lib/report/wording';
import { Chapter } from './chapter';

/** What the report tells a landowner first, in the report's own words. */
function FirstPage({ report }: { report: ReportContents }): ReactElement {
  const words = wordingIn(useLocale());
  const { t } = words;
  return (
    <div className="border border-line bg-surface p-5 shadow-xl shadow-ink/5 sm:p-10 lg:row-span-2">
      <p className="type-label text-muted">{t('exampleSurvey.pack.firstPage')}</p>
      <h3 className="mt-3 border-b border-ink pb-5 type-heading lg:text-2xl">
        {reportTitle(report.mission, t)}
      </h3>
      <dl>
        {questions.map((name) => (
          <div key={name} className="mt-6">
            <dt className="font-semibold">{t(`report.cover.${name}.title`)}</dt>
            <dd className="mt-1.5 grid gap-2 text-[0.9375rem] type-body">
              {paragraphsOf(name, { report, words }).map((text) => (
                <p key={text}>{text}</p>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <p className="mt-7 border-l-2 border-accent pl-4 text-[0.9375rem] font-semibold">
        {t('report.noCertificate')}
      </p>
    </div>
  );
}

interface Props {
  kind: 'pack' | 'raw';
  file: Download;
  children?: ReactNode;
}

function DownloadCard({ kind, file, children }: Props): ReactElement {
  const t = useTranslations('exampleSurvey.pack');
  return (
    <div className="flex flex-col rounded-md border border-line bg-surface p-5 sm:p-8">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <h3 className="type-heading lg:text-2xl">{t(`${kind}.title`)}</h3>
        <p className="text-sm text-muted">
          {t('size', { kilobytes: Math.round(file.bytes.length / 1000) })}
        </p>
      </div>
      <p className="mt-3 type-body">{t(`${kind}.text`)}</p>
      <ul className="my-6 grow columns-2 gap-x-4 border-t border-line pt-5 text-[0.8125rem] wrap-anywhere text-muted">
        {file.contents.map((name) => (
          <li key={name} className="break-inside-avoid py-1">
            <code className="font-sans">{name}</code>
          </li>
        ))}
      </ul>
      <div className="flex flex-wrap gap-3 max-sm:*:grow">
        <a
          href={fileAddress(file.name, useLocale())}
          download
          className={buttonClass({
            variant: kind === 'pack' ? 'primary' : 'secondary',
            size: 'lg',
          })}
        >
          {t(`${kind}.action`)}
          <Icon name="down" />
        </a>
        {children}
      </div>
    </div>
  );
}

interface HandOverProps {
  report: ReportContents;
  pack: Download;
  raw: Download;
}

export function HandOver({ report, pack, raw }: HandOverProps): ReactElement {
  const t = useTranslations('exampleSurvey.pack');
  const address = fileAddress('report.html', useLocale());
  return (
    <Chapter name="pack" title={t('title')} text={t('text')}>
      <div className="grid grid-cols-1 gap-8 lg:grid-cols-2">
        <FirstPage report={report} />
        <DownloadCard kind="pack" file={pack}>
          <a href={address} className={buttonClass({ size: 'lg' })}>
            {t('pack.read')}
          </a>
        </DownloadCard>
        <DownloadCard kind="raw" file={raw} />
      </div>
    </Chapter>
  );
}
