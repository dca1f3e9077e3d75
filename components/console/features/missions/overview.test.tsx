/** @jest-environment jsdom */
import { expect, jest, test } from '@jest/globals';
import { render, screen, within } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { NextIntlClientProvider } from 'next-intl';
import { summarise } from '@/lib/analysis/summary';
import { catalogues, translator } from '@/lib/i18n/catalogues';
import { sampleView } from '@/lib/survey/views/sample';

jest.unstable_mockModule('next/navigation', () => ({
  useRouter: () => ({ refresh: jest.fn() }),
  usePathname: () => '/dashboard',
  useSearchParams: () => new URLSearchParams(),
}));
jest.unstable_mockModule('next/link', () => ({
  useLinkStatus: () => ({ pending: false }),
  default: ({ href, children }) => <a href={href}>{children}</a>,
}));
jest.unstable_mockModule('next/dynamic', () => ({ default: () => () => null }));
const { Overview } = await import('./overview');
const { DataProvider } = await import('@/components/console/kit/data/provider');
const { DisplayChoices } = await import('@/components/console/features/config/config-button');

const sample = sampleView(translator('en'));

function show(view, locale = 'en') {
  render(
    <NextIntlClientProvider locale={locale} messages={catalogues[locale]} timeZone="UTC">
      <DataProvider personId={null} tileUrl={null}>
        <Overview view={view} />
      </DataProvider>
      <DisplayChoices />
    </NextIntlClientProvider>,
  );
}

const figure = (label) => screen.getByText(label).nextElementSibling.firstElementChild.textContent;
const rowsOf = (name) =>
  within(screen.getByRole('region', { name }))
    .getAllByRole('listitem')
    .map((row) => row.textContent);

test('the sample has its fixed figures, and says that it is a sample', () => {
  show(sample);
  const labels = [
    'Active Detections',
    'Threat Level',
    'System Status',
    'Mission Time',
    'Detection Accuracy',
    'Coverage Rate',
    'False Positives',
  ];
  expect(labels.map(figure)).toEqual([
    '7',
    'MEDIUM',
    '98%',
    '06:23',
    '99.7%',
    '2.3 km²/hr',
    '0.3%',
  ]);
  for (const text of [
    'Sample data',
    '14:37:22',
    'Scanning radius: 500M',
    'Performance Optimal',
    '1 active',
  ]) {
    expect(screen.getAllByText(text)).toHaveLength(1);
  }
  expect(rowsOf('Mission Status')).toEqual([
    'M-001 Sector AlphaACTIVE3 threats75%',
    'M-002 Sector BravoCOMPLETE0 threats100%',
    'M-003 Sector CharliePENDING5 threats0%',
  ]);
});

test('Ukrainian has its own plurals and decimal comma', () => {
  show(sampleView(translator('uk')), 'uk');
  expect(rowsOf('Стан місій').join()).toMatch(/3 загрози.*0 загроз.*5 загроз/);
  expect(figure('Точність виявлення')).toBe('99,7%');
});

test('an empty console has dashes for figures, and leads an operator to the first mission', () => {
  const summary = summarise(
    {
      unreviewed: 0,
      confirmed: 0,
      dismissed: 0,
      removed: 0,
      zones: 0,
      unsettledZones: 0,
      progress: null,
      scannedM2: 0,
      scanHours: 0,
    },
    null,
  );
  show({
    ...sample,
    sample: null,
    canChange: true,
    summary: { ...summary, targets: { ...summary, open: 0, bySensor: [] } },
    missions: [],
    allMissions: { ...sample.allMissions, total: 0, active: 0 },
    zones: [],
    missionId: null,
    zoneId: null,
    radar: null,
  });
  expect(
    ['Threat Level', 'System Status', 'Mission Time', 'Detection Accuracy', 'Coverage Rate'].map(
      figure,
    ),
  ).toEqual(['UNKNOWN', '—', '—', '—', '—']);
  expect(screen.getAllByRole('button').map((button) => button.textContent)).toEqual([
    'New mission',
    'Load the example survey',
  ]);
  expect(screen.queryByText(/Sample data|Performance Optimal/)).toBeNull();
});

test('a mission that is nearly scanned is not shown as 100%', () => {
  show({ ...sample, missions: [{ ...sample.missions[0], progress: 0.998 }] });
  expect(rowsOf('Mission Status')[0]).toMatch(/99%$/);
});

test('choosing MGRS rewrites the coordinates, and is remembered', async () => {
  show(sample);
  await userEvent.click(screen.getByRole('radio', { name: 'MGRS' }));
  expect(rowsOf('Detection Zones')[0]).toMatch(/23S QU \d{5} \d{5}/);
  expect(JSON.parse(localStorage.getItem('console-display')).coordinates).toBe('mgrs');
});
