import type { Actor } from '@/lib/access/actor';
import { writers } from '@/lib/formats/write/formats';
import { writeWorkbook, type Cells, type Worksheet } from '@/lib/formats/write/workbook';
import { toMgrs } from '@/lib/geo/grid-reference';
import { fileResponse } from '@/lib/http/file-response';
import { requestLocale } from '@/lib/http/respond';
import { translator, type Translator } from '@/lib/i18n/catalogues';
import { inThread } from '@/lib/jobs/threads';
import { formatId } from '@/lib/records/ids';
import { dayOf } from '@/lib/records/periods';
import { resultsQuery, type Figures, type Results } from '@/lib/records/schemas/results';
import { categories } from '@/lib/records/vocabulary';
import { company } from '@/lib/site/company';
import { inBatches } from '@/lib/survey/store/bulk';
import { askedBy, type ResultsWithFinds } from './results';

const FIGURES = [
  'surveyedHa',
  'declaredHa',
  'signedOffHa',
  'signedOffDeclaredHa',
  'targets',
  'finds',
] as const;

function totalsSheet(results: Results, t: Translator): Worksheet {
  const row = (group: string, name: string, figures: Figures): Cells => [
    group,
    name,
    ...FIGURES.map((figure) => figures[figure]),
    ...categories.map((category) => figures.findsByCategory[category]),
  ];
  const groups = { region: results.byRegion, client: results.byClient, funder: results.byFunder };
  const named = (['region', 'client', 'funder'] as const).flatMap((label) =>
    (groups[label] ?? []).map((group) =>
      row(t(`results.groups.${label}`), group.name ?? t('results.unnamed'), group),
    ),
  );
  const figures = [
    ...FIGURES.map((figure) => t(`results.columns.${figure}`)),
    ...categories.map((category) => t(`console.categories.${category}`)),
  ];
  return {
    name: t('results.title'),
    columns: [
      { heading: t('results.sheet.group'), width: 12 },
      { heading: t('results.sheet.name'), width: 30 },
      ...figures.map((heading) => ({ heading, width: Math.max(10, heading.length + 2) })),
    ],
    batches: [
      [row(t('results.total'), `${results.from} – ${results.to}`, results.total)],
      results.byMonth.map((month) => row(t('results.groups.month'), month.month, month)),
      named,
      [[], [t('results.dating')], [t('results.counting')], [t('results.notRelease')]],
      [[t('results.sheet.asOf', { company: company.name, day: dayOf(new Date()) })]],
    ],
  };
}

const FIND_COLUMNS = [
  ['day', 12],
  ['lat', 12],
  ['lon', 12],
  ['mgrs', 22],
  ['positionOf', 16],
  ['category', 20],
  ['model', 20],
  ['condition', 14],
  ['depthM', 12],
  ['removed', 14],
  ['target', 12],
  ['mission', 10],
  ['location', 28],
] as const;

function findsSheet({ results, finds }: ResultsWithFinds, t: Translator): Worksheet {
  const labels = ['region', 'client', ...(results.byFunder ? (['funder'] as const) : [])] as const;
  async function* batches(): AsyncGenerator<Cells[]> {
    for (const batch of inBatches(finds, 500))
      yield batch.map(({ position, ...find }) =>
        [
          find.day,
          position?.lat,
          position?.lon,
          position && toMgrs(position),
          t(find.isAtTarget ? 'results.sheet.ofTarget' : 'results.sheet.ofItem'),
          t(`console.categories.${find.category ?? 'unknown'}`),
          find.model,
          find.condition && t(`digs.conditions.${find.condition}`),
          find.depthM,
          t(find.isRemoved ? 'results.sheet.yes' : 'results.sheet.no'),
          find.targetId,
          formatId('mission', find.missionId),
          find.mission?.location,
          ...labels.map((label) => find.mission?.[label]),
        ].map((value) => value ?? undefined),
      );
  }
  return {
    name: t('results.columns.finds'),
    columns: [
      ...FIND_COLUMNS.map(([name, width]) => ({ heading: t(`results.sheet.${name}`), width })),
      ...labels.map((label) => ({ heading: t(`results.groups.${label}`), width: 24 })),
    ],
    batches: batches(),
  };
}

/** The results as XLSX in the request's language, with each find on a second sheet. */
export async function exportResults(
  actor: Actor,
  query: unknown,
  request: Request,
): Promise<Response> {
  const input = askedBy(actor, query);
  const read = await inThread<ResultsWithFinds>({ name: 'results', input });
  const t = translator(requestLocale(request));
  return fileResponse(
    {
      name: `results_${input.period.from}_${input.period.to}.xlsx`,
      contentType: writers.xlsx.contentType,
      write: () => writeWorkbook([totalsSheet(read.results, t), findsSheet(read, t)]),
    },
    request,
  );
}
exportResults.query = resultsQuery;
