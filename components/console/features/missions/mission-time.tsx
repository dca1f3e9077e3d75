'use client';

import { useTranslations } from 'next-intl';
import { useEffect, useState, type ReactElement } from 'react';
import { Dash, Time } from '@/components/console/kit/values';
import type { ConsoleView } from '@/lib/survey/views/console';
import { Figure } from './figures';

function hoursAndMinutes(ms: number): string {
  const minutes = Math.max(0, Math.floor(ms / 60_000));
  return [Math.floor(minutes / 60), minutes % 60]
    .map((part) => String(part).padStart(2, '0'))
    .join(':');
}

interface MissionTimeProps {
  mission: ConsoleView['missions'][number] | undefined;
  now: string;
  running: boolean;
  className: string;
}

export function MissionTime({ mission, now, running, className }: MissionTimeProps): ReactElement {
  const t = useTranslations('console.figures');
  const [time, setTime] = useState(Date.parse(now));

  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => setTime(Date.now()), 1000);
    return () => clearInterval(timer);
  }, [running]);

  const until = mission?.completedAt ? Date.parse(mission.completedAt) : time;
  const method = mission
    ? t(mission.completedAt ? 'timeMethodEnded' : 'timeMethod', { id: mission.id })
    : t('timeMethodNone');
  return (
    <Figure
      className={className}
      label={t('time')}
      method={method}
      detail={<Time value={time} style="clock" />}
    >
      {mission?.activatedAt ? hoursAndMinutes(until - Date.parse(mission.activatedAt)) : <Dash />}
    </Figure>
  );
}
