import type { ReactElement } from 'react';
import { FieldApp } from '@/components/field/field-app';
import { Logo } from '@/components/site/logo';
import { siteContent } from '@/lib/site/content';

export default async function FieldPage(): Promise<ReactElement> {
  await siteContent();
  return <FieldApp logo={<Logo embedded />} />;
}
