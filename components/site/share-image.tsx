import { readFile } from 'node:fs/promises';
import { ImageResponse } from 'next/og';
import { drawingFile } from '@/components/example/drawing/drawings';
import { exampleStory } from '@/lib/example/story';
import { translator } from '@/lib/i18n/catalogues';
import type { Locale } from '@/lib/i18n/routing';
import { company, markPath } from '@/lib/site/company';
import { shareImageSize } from '@/lib/site/metadata';
import { isService, servicePictures, type PageName } from '@/lib/site/pages';

// next.config.mjs lists these files, so that they are deployed.
const read = (path: string): Promise<Buffer> => readFile(/* turbopackIgnore: true */ path);

/** For a character that the fonts lack, the library would ask Google or a CDN. */
const drawable = (text: string): string =>
  text.normalize().replace(/[^ -~\u00a0-\u017e\u0400-\u045fҐґʼ–—‘’“”„…€№]|[©®]/g, ' ');

function fitted({
  width,
  height,
}: Record<'width' | 'height', number>): Record<'width' | 'height', number> {
  const scale = Math.min(168 / width, 56 / height);
  return { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
}

async function pictureFor(page: PageName): Promise<Buffer> {
  if (page === 'exampleSurvey')
    return Buffer.from(await drawingFile('stack', await exampleStory()));
  return read(`public/pictures/${isService(page) ? servicePictures[page] : 'survey'}.svg`);
}

/** The picture that stands for a page when its link is shared. */
export async function shareImage(page: PageName, locale: Locale): Promise<ImageResponse> {
  const picture = await pictureFor(page);
  const fonts = await Promise.all(
    ['latin', 'latin-ext', 'cyrillic'].map(async (name) => ({
      name,
      data: await read(
        `node_modules/@fontsource/ibm-plex-sans/files/ibm-plex-sans-${name}-500-normal.woff`,
      ),
    })),
  );
  const { logo } = company.details;
  return new ImageResponse(
    <div
      tw="flex h-full w-full items-center pl-16"
      style={{ background: '#0a1114', color: '#e6eeee', fontFamily: 'latin, latin-ext, cyrillic' }}
    >
      <div tw="flex h-full flex-col justify-between py-16" style={{ width: 500 }}>
        <div tw="flex items-center text-4xl">
          {logo ? (
            // eslint-disable-next-line @next/next/no-img-element -- drawn into a PNG, not sent to a browser
            <img src={logo.dataUri} alt="" {...fitted(logo)} style={{ marginRight: 16 }} />
          ) : (
            <svg viewBox="0 0 28 28" width={42} height={42} style={{ marginRight: 16 }}>
              <path d={markPath} stroke="#e6eeee" strokeWidth="3.5" />
              <circle cx="20.5" cy="14" r="4.5" fill="#62cbd6" />
            </svg>
          )}
          <div tw="flex-1">{drawable(company.name)}</div>
        </div>
        <div style={{ fontSize: 50, lineHeight: 1.12, letterSpacing: -1.2 }}>
          {drawable(translator(locale)(`meta.${page}.title`, { company: company.name }))}
        </div>
      </div>
      {/* eslint-disable-next-line @next/next/no-img-element -- drawn into a PNG, not sent to a browser */}
      <img
        src={`data:image/svg+xml;base64,${picture.toString('base64')}`}
        alt=""
        width={620}
        height={484}
      />
    </div>,
    // The library's own header would have a browser keep it for a year.
    { ...shareImageSize, fonts, headers: { 'cache-control': 'public, max-age=0, s-maxage=30' } },
  );
}
