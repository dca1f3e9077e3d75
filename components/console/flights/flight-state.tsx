import { CircleCheck, CircleDashed, CircleHelp, FileX, Hourglass, Route } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Badge } from '@/components/ui/badge';
import { shownState } from '@/lib/records/flight-vocabulary';
import type { Flight } from '@/lib/records/schemas/flight';

const looks = {
  EMPTY: [CircleDashed, 'neutral'],
  AWAITING_TRACK: [Route, 'accent'],
  AWAITING_RESULTS: [Hourglass, 'accent'],
  COMPLETE: [CircleCheck, 'neutral'],
  skipped: [FileX, 'caution'],
  unchecked: [CircleHelp, 'accent'],
} as const;

export function FlightState({ flight }: { flight: Flight }): ReactElement {
  const state = shownState(flight);
  const t = useTranslations('flights.states');
  const [Icon, tone] = looks[state];
  return (
    <Badge tone={tone} icon={<Icon aria-hidden />}>
      {t(state)}
    </Badge>
  );
}
