import type { Metadata } from 'next';
import { getLocale, getTranslations } from 'next-intl/server';
import { redirect } from 'next/navigation';
import type { ReactElement } from 'react';
import { ConfirmLink } from '@/components/sign-in/screens';
import { returnPath, withReturn } from '@/lib/access/return-path';
import { localePath } from '@/lib/i18n/routing';

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations('signIn.confirm');
  // The address holds the token, so no request from this page may quote it.
  return { title: t('title'), referrer: 'strict-origin' };
}

/** Opening this page spends nothing, so a mail scanner that follows the link does no harm. */
export default async function ConfirmPage({
  searchParams,
}: PageProps<'/[locale]/sign-in/confirm'>): Promise<ReactElement> {
  const { token, next } = await searchParams;
  if (typeof token !== 'string')
    redirect(localePath(await getLocale(), withReturn('/sign-in?notice=expired', next)));
  return <ConfirmLink token={token} next={returnPath(next)} />;
}
