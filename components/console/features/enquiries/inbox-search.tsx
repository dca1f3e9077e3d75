'use client';

import { Search } from 'lucide-react';
import { useTranslations } from 'next-intl';
import Form from 'next/form';
import { useEffect, useRef, type ChangeEvent, type ReactElement } from 'react';
import { Options, useEarlyChoice } from '@/components/console/kit/forms/fields';
import { Button } from '@/components/ui/button';
import { Input, Select } from '@/components/ui/field';
import type { InboxFilters } from '@/lib/enquiries/inbox';
import { enquirySources } from '@/lib/enquiries/limits';

function submit(event: ChangeEvent<HTMLSelectElement>): void {
  event.target.form?.requestSubmit();
}

export function InboxSearch({
  path,
  filters: { q = '', source, delivery, state },
}: {
  path: string;
  filters: InboxFilters;
}): ReactElement {
  const t = useTranslations('enquiries');
  const form = useRef<HTMLFormElement>(null);
  useEarlyChoice(form);
  // The address can change under the form, as with Back. Remounting it would drop the focus.
  const applied = JSON.stringify([q, source, delivery]);
  const shown = useRef(applied);
  useEffect(() => {
    // On mounting, the form may already hold what was typed while the scripts were loading.
    if (shown.current === applied) return;
    shown.current = applied;
    for (const [name, value] of Object.entries({ q, source, delivery })) {
      (form.current?.elements.namedItem(name) as HTMLInputElement).value = value ?? '';
    }
  }, [applied, q, source, delivery]);

  return (
    <Form
      ref={form}
      action={path}
      prefetch={false}
      role="search"
      autoComplete="off"
      className="grid grid-cols-2 items-end gap-3 md:grid-cols-[1fr_11rem_14rem_auto]"
    >
      <Input
        label={t('filters.search')}
        name="q"
        type="search"
        maxLength={300}
        defaultValue={q}
        placeholder={t('filters.searchHint')}
        className="max-md:col-span-2"
      />
      <Select label={t('filters.source')} name="source" defaultValue={source} onChange={submit}>
        <option value="">{t('filters.any')}</option>
        <Options values={enquirySources} labelOf={(value) => t(`sources.${value}`)} />
      </Select>
      <Select
        label={t('filters.delivery')}
        name="delivery"
        defaultValue={delivery}
        onChange={submit}
      >
        <option value="">{t('filters.any')}</option>
        <Options
          values={['sent', 'waiting', 'failed'] as const}
          labelOf={(value) => t(`delivery.${value}`)}
        />
      </Select>
      {state && <input type="hidden" name="state" value={state} />}
      <Button type="submit" className="max-md:col-span-2">
        <Search aria-hidden />
        {t('filters.apply')}
      </Button>
    </Form>
  );
}
