import type { Locale } from '@/lib/i18n/routing';
import { settings } from '@/lib/settings';
import { shown } from '@/lib/shown';

export interface TeamMember {
  name: string;
  role: string;
  /** In Ukrainian, where that differs. */
  nameUk?: string | null;
  roleUk?: string | null;
  photo?: string | null;
}

export interface CompanyDetails {
  name: string;
  /** `dataUri` is for what must be whole with no network: reports, sheets and the field app. */
  logo: { src: string; width: number; height: number; dataUri: string } | null;
  email: string | null;
  phone: string | null;
  address: string | null;
  addressUk: string | null;
  social: { name: string; url: string }[];
  team: TeamMember[];
}

/** What admins have changed. The rest follows the defaults. */
export type CompanyEdits = Partial<CompanyDetails>;

export function withDefaults(edits?: CompanyEdits | null): CompanyDetails {
  const { email = null, phone = null, address = null } = settings().publicContact;
  return {
    name: 'Terrasift',
    logo: null,
    ...{ email, phone, address, addressUk: null },
    // Placeholders: each leads to its platform's home page until an admin gives the company's own.
    social: [
      { name: 'LinkedIn', url: 'https://www.linkedin.com/' },
      { name: 'X', url: 'https://x.com/' },
    ],
    team: [],
    ...edits,
  };
}

export const shownCompany = shown<CompanyEdits>('company');

/** The company as it stands at each reading, so keep no copy. Catalogues refer to it as `{company}`. */
export const company = {
  copyrightYear: '2025',
  get name(): string {
    return company.details.name;
  },
  get details(): CompanyDetails {
    return withDefaults(shownCompany.get());
  },
};

/** Ways to reach the company besides the forms. */
export function contactDetails(
  locale: Locale,
): Pick<CompanyDetails, 'email' | 'phone' | 'address'> {
  const { email, phone, address, addressUk } = company.details;
  return {
    email,
    phone,
    address: locale === 'uk' ? (addressUk ?? address) : (address ?? addressUk),
  };
}

/** The mark that stands in for a logo: survey lines that part around a find. */
export const markPath = 'M2 5h24M2 14h10M2 23h24';
