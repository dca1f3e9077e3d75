import { getLocale } from 'next-intl/server';
import { cookies, headers } from 'next/headers';
import { redirect } from 'next/navigation';
import type { ReactElement } from 'react';
import { EnterCode, NotSetUp, RequestLink } from '@/components/sign-in/screens';
import { landingPath, returnPath } from '@/lib/access/return-path';
import { missingForSignIn, personFromHeaders } from '@/lib/access/session';
import { ADDRESS_COOKIE, signInNotices } from '@/lib/access/sign-in-terms';
import { localePath } from '@/lib/i18n/routing';
import { settings } from '@/lib/settings';

export default async function SignInPage({
  searchParams,
}: PageProps<'/[locale]/sign-in'>): Promise<ReactElement> {
  const { notice, next } = await searchParams;
  const missing = missingForSignIn();
  if (missing.length > 0) return <NotSetUp missing={missing} />;
  // The form stays up while the database is down, and sending it says what is wrong.
  const person = await personFromHeaders(await headers()).catch(() => null);
  if (person) redirect(localePath(await getLocale(), landingPath(person.role, next)));

  const carried = { next: returnPath(next), email: (await cookies()).get(ADDRESS_COOKIE)?.value };
  const known = signInNotices.find((one) => one === notice);
  if (known === 'code' || known === 'wrong-code')
    return <EnterCode wrong={known === 'wrong-code'} {...carried} />;
  const { mail, defaultAdmin } = settings();
  return <RequestLink notice={known} {...carried} mail={mail} defaultAdmin={defaultAdmin} />;
}
