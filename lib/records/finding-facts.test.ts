import { doubtAboutDate } from './finding-facts';

test.each([
  ['2062-05-04T10:00:00Z', 'future'],
  ['2026-05-05T10:01:00Z', 'future'],
  ['2026-05-05T00:00:00Z', null],
  ['2025-06-01T00:00:00Z', null],
  ['2016-05-04T10:00:00Z', 'long-ago'],
])('on 4 May 2026, the doubt about a finding dated %s is %s', (at, doubt) => {
  expect(doubtAboutDate(at, '2026-05-04T10:00:00Z')).toBe(doubt);
});
