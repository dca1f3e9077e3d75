import type { ReactElement } from 'react';
import { EnterCode, NotSetUp, RequestLink } from '@/components/sign-in/screens';
import { returnPath } from '@/lib/access/return-path';
import { missingForSignIn } from '@/lib/access/session';
import { signInNotices } from '@/lib/access/sign-in-terms';
import { settings } from '@/lib/settings';

export default async function SignInPage({
  searchParams,
}: PageProps<'/[locale]/sign-in'>): Promise<ReactElement> {
  const { notice, next } = await searchParams;
  const missing = missingForSignIn();
  if (missing.length > 0) return <NotSetUp missing={missing} />;
  const known = signInNotices.find((one) => one === notice);
  if (known === 'code' || known === 'wrong-code')
    return <EnterCode wrong={known === 'wrong-code'} next={returnPath(next)} />;
  const { mail, defaultAdmin } = settings();
  return (
    <RequestLink notice={known} next={returnPath(next)} mail={mail} defaultAdmin={defaultAdmin} />
  );
}
