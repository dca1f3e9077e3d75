'use client';

import { Search } from 'lucide-react';
import { useTranslations } from 'next-intl';
import Form from 'next/form';
import { useEffect, useRef, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import type { MissionFilters } from '@/lib/records/schemas/mission';
import { textLimits } from '@/lib/records/vocabulary';

export function MissionSearch({
  home,
  filters: { q = '', archived },
}: {
  home: string;
  filters: MissionFilters;
}): ReactElement {
  const t = useTranslations('office.search');
  const input = useRef<HTMLInputElement>(null);
  // The address can change under the form, as with Back. Remounting it would drop the focus.
  const shown = useRef(q);
  useEffect(() => {
    if (shown.current !== q && input.current) input.current.value = q;
    shown.current = q;
  }, [q]);

  return (
    <Form action={home} prefetch={false} scroll={false} role="search" className="flex gap-2">
      <Input
        ref={input}
        hideLabel
        label={t('label')}
        placeholder={t('hint')}
        name="q"
        type="search"
        autoComplete="off"
        maxLength={textLimits.name}
        defaultValue={q}
        className="flex-1"
      />
      {archived && <input type="hidden" name="archived" value={archived} />}
      <Button type="submit" aria-label={t('apply')} title={t('apply')}>
        <Search aria-hidden />
      </Button>
    </Form>
  );
}
