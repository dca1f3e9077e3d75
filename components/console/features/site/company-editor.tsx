'use client';

import { useTranslations } from 'next-intl';
import type { ComponentProps, ReactElement } from 'react';
import { useLivePage } from '@/components/console/kit/data/refresh';
import { Input } from '@/components/ui/field';
import { Panel } from '@/components/ui/panel';
import type { Company, CompanyChanges } from '@/lib/records/schemas/company';
import { companyLimits } from '@/lib/site/company-limits';
import { DraftBar, marked } from './draft-bar';
import { SiteHistory } from './history';
import { ListField } from './list-field';
import { PictureField } from './picture-field';
import { useSiteDraft } from './use-site-draft';

const labels = {
  name: 'name',
  logo: 'logo.label',
  email: 'email',
  phone: 'phone',
  address: 'address',
  addressUk: 'addressUk',
  social: 'social.title',
  team: 'team.title',
} as const;

export function CompanyEditor({ saved }: { saved: Company }): ReactElement {
  const t = useTranslations('siteEditor.company');
  useLivePage();
  const draft = useSiteDraft<CompanyChanges>('company', saved.version, {
    save: (api, changes, version) => api('PATCH /site/company', { body: { ...changes, version } }),
    preview: (api, company) => api('PUT /site/preview', { body: { company } }),
  });
  const company = { ...saved, ...draft.changes };

  function set<Name extends keyof CompanyChanges>(name: Name, value: CompanyChanges[Name]): void {
    const isSaved = JSON.stringify(value) === JSON.stringify(saved[name]);
    draft.change({ [name]: isSaved ? undefined : value });
  }

  const field = (
    path: string,
    value: string | null | undefined,
    onText: (text: string) => void,
    { hint, ...props }: ComponentProps<typeof Input> & { hint?: string },
  ): ReactElement => (
    <Input
      value={value ?? ''}
      onChange={({ target }) => onText(target.value)}
      {...marked(draft.problems[path] ?? draft.problems[`company.${path}`], hint)}
      {...props}
    />
  );
  const contact = (
    name: 'email' | 'phone' | 'address' | 'addressUk',
    props: Pick<ComponentProps<'input'>, 'type' | 'lang' | 'inputMode'> & { hint?: string },
  ): ReactElement =>
    field(name, company[name], (text) => set(name, text.trim() ? text : null), {
      label: t(name),
      maxLength: companyLimits.address,
      ...props,
    });
  const columns = 'grid grid-cols-1 gap-3 p-4 sm:grid-cols-2';

  return (
    <div className="grid grid-cols-1 gap-4 lg:grid-cols-[minmax(0,1fr)_22rem]">
      <form
        noValidate
        autoComplete="off"
        className="grid grid-cols-1 content-start gap-4 **:scroll-mt-36"
        onSubmit={(event) => {
          event.preventDefault();
          draft.save(t('what'));
        }}
      >
        <DraftBar draft={draft} previewPage="about" />
        <Panel title={t('identity')}>
          <div className={columns}>
            {field('name', company.name, (text) => set('name', text), {
              label: t('name'),
              hint: t('nameHint'),
              required: true,
              maxLength: companyLimits.name,
            })}
            <PictureField use="logo" src={company.logo} onChange={(src) => set('logo', src)} />
          </div>
        </Panel>
        <Panel title={t('contact')}>
          <div className={columns}>
            {contact('email', { inputMode: 'email' })}
            {contact('phone', { type: 'tel', hint: t('phoneHint') })}
            {contact('address', { lang: 'en' })}
            {contact('addressUk', { lang: 'uk' })}
          </div>
        </Panel>
        <ListField
          name="social"
          items={company.social}
          blank={{ name: '', url: '' }}
          onChange={(items) => set('social', items)}
          fields={(link, index, change) => (
            <>
              {field(`social.${index}.name`, link.name, (name) => change({ name }), {
                label: t('social.name'),
                required: true,
              })}
              {field(`social.${index}.url`, link.url, (url) => change({ url }), {
                label: t('social.url'),
                inputMode: 'url',
                required: true,
              })}
            </>
          )}
        />
        <ListField
          name="team"
          items={company.team}
          blank={{ name: '', role: '' }}
          onChange={(items) => set('team', items)}
          fields={(person, index, change) => {
            const words = (member: 'name' | 'role' | 'nameUk' | 'roleUk'): ReactElement => {
              const required = !member.endsWith('Uk');
              const onText = (text: string): void =>
                change({ [member]: required || text.trim() ? text : null });
              return field(`team.${index}.${member}`, person[member], onText, {
                label: t(`team.${member}`),
                required,
              });
            };
            return (
              <>
                {words('name')}
                {words('nameUk')}
                {words('role')}
                {words('roleUk')}
                <PictureField
                  use="portrait"
                  src={person.photo}
                  onChange={(photo) => change({ photo })}
                />
              </>
            );
          }}
        />
      </form>
      <SiteHistory
        documentKey="company"
        labelOf={(member) =>
          member in labels ? t(labels[member as keyof typeof labels]) : undefined
        }
      />
    </div>
  );
}
