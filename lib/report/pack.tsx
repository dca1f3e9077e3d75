import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ReactNode } from 'react';
import { writeCsv } from '@/lib/formats/write/csv';
import { featuresAsCsv, featuresAsGeoJson } from '@/lib/formats/write/features';
import { withStanding, type ExportedPoint } from '@/lib/formats/write/flatten';
import { writeGeoJson } from '@/lib/formats/write/geojson';
import { asExported } from '@/lib/formats/write/target-rows';
import { writeZip, type ZipEntries } from '@/lib/formats/write/zip';
import { translator } from '@/lib/i18n/catalogues';
import type { Locale } from '@/lib/i18n/routing';
import { reportContents } from './contents';
import { coverageTable, findingTable, historyTable, seedTable, zoneTable } from './data-tables';
import { isInterim, Report, reportFooter, reportTitle } from './report';
import type { MissionSnapshot } from './snapshot';

// next.config.mjs lists these files, so that a deployment carries them.
const FONTS = 'node_modules/@fontsource-variable/ibm-plex-sans/files';
const alphabets = {
  latin: 'U+0000-00FF,U+0131,U+0152-0153,U+02BB-02BC,U+2000-206F,U+20AC,U+2122,U+2212',
  cyrillic: 'U+0301,U+0400-045F,U+0490-0491,U+2116',
};

/** Whatever the page holds, a browser runs no script for it and fetches nothing. */
const POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'";

async function fontFace([alphabet, range]: [string, string]): Promise<string> {
  const file = `${FONTS}/ibm-plex-sans-${alphabet}-wght-normal.woff2`;
  const font = await readFile(join(/* turbopackIgnore: true */ process.cwd(), file), 'base64');
  return `@font-face{font-family:'IBM Plex Sans Variable';font-weight:100 700;unicode-range:${range};src:url(data:font/woff2;base64,${font})}`;
}

interface Page {
  locale: Locale;
  title: string;
  css: string;
  /** Components without hooks. */
  body: ReactNode;
}

/** A whole HTML file that needs no network, with the site's typeface inside it. */
async function renderDocument({ locale, title, css, body }: Page): Promise<string> {
  // Next.js refuses a static import of this in code that a route handler uses.
  const { renderToStaticMarkup } = await import('react-dom/server');
  const fonts = await Promise.all(Object.entries(alphabets).map(fontFace));
  const html = renderToStaticMarkup(
    <html lang={locale}>
      {/* eslint-disable-next-line @next/next/no-head-element -- A file, not a page of the site. */}
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <style>{[css, ...fonts].join('\n')}</style>
      </head>
      <body>{body}</body>
    </html>,
  );
  return `<!doctype html>${html}`;
}

interface Edition {
  locale: Locale;
  number: number;
}

const DESK = '@media screen{body{background:#e9ebe8}main{margin:min(24px,2vw) 0}}';

/** Such as `M-001_pack-2_interim_2026-05-04_en.zip`. */
export function packName({ mission, madeAt }: MissionSnapshot, edition: Edition): string {
  const marks = [mission.example && 'invented-example', isInterim(mission) && 'interim'];
  const words = [mission.id, `pack-${edition.number}`, ...marks, madeAt.slice(0, 10)];
  return `${[...words, edition.locale].filter(Boolean).join('_')}.zip`;
}

/** The report as one HTML file that needs no network. */
async function reportHtml(snapshot: MissionSnapshot, edition: Edition): Promise<string> {
  const { locale, number } = edition;
  const t = translator(locale);
  const footer = JSON.stringify(
    `${t('packs.name', { number })} · ${reportFooter(snapshot.mission, t)}`,
  );
  const sheet = await readFile(join(process.cwd(), 'lib/report/report.css'), 'utf8');
  const report = await reportContents(snapshot);
  return renderDocument({
    locale,
    title: `${reportTitle(snapshot.mission, t)} · ${t('packs.name', { number })}`,
    css: `:root{--report-footer:${footer}}body{margin:0}${DESK}${sheet}`,
    body: (
      <main>
        <Report report={report} locale={locale} packNumber={number} />
      </main>
    ),
  });
}

function dataFiles(snapshot: MissionSnapshot, locale: Locale): ZipEntries {
  const files: ZipEntries = {};
  const layerName = (name: string): string =>
    snapshot.mission.example ? `${name}_invented-example` : name;

  const points: Record<string, AsyncIterable<ExportedPoint[]>> = {
    targets: { [Symbol.asyncIterator]: () => asExported(snapshot.targets, locale) },
    detections: { [Symbol.asyncIterator]: () => withStanding(snapshot.detections) },
  };
  for (const [name, detections] of Object.entries(points)) {
    const records = { title: layerName(name), detections, zones: [] };
    files[`${name}.geojson`] = writeGeoJson(records);
    files[`${name}.csv`] = writeCsv(records);
  }

  const tables = {
    zones: zoneTable(snapshot),
    coverage: coverageTable(snapshot),
    findings: findingTable(snapshot),
    ...(snapshot.trial?.detectionRate && { seeds: seedTable(snapshot, translator(locale)) }),
  };
  for (const [name, table] of Object.entries(tables)) {
    files[`${name}.geojson`] = featuresAsGeoJson(table, layerName(name));
    files[`${name}.csv`] = featuresAsCsv(table);
  }
  files['history.csv'] = featuresAsCsv(historyTable(snapshot, translator(locale)));
  return files;
}

/** Adds SHA256SUMS as the last entry, by when every other has passed through its hash. */
function withChecksums(files: ZipEntries): ZipEntries {
  const lines: string[] = [];
  async function* hashed(name: string, pieces: ZipEntries[string]): AsyncGenerator<string> {
    const hash = createHash('sha256');
    for await (const piece of pieces) {
      hash.update(piece);
      yield piece;
    }
    lines.push(`${hash.digest('hex')}  ${name}\n`);
  }
  const entries = Object.entries(files).map(([name, pieces]) => [name, hashed(name, pieces)]);
  return { ...Object.fromEntries(entries), SHA256SUMS: lines };
}

/** A pack's zip: the report, all the data, and their checksums. */
export async function buildPack(snapshot: MissionSnapshot, edition: Edition): Promise<Buffer> {
  const files = {
    'report.html': [await reportHtml(snapshot, edition)],
    ...dataFiles(snapshot, edition.locale),
  };
  const chunks: Uint8Array[] = [];
  for await (const chunk of writeZip(withChecksums(files))) chunks.push(chunk);
  return Buffer.concat(chunks);
}
