import type { ReactElement } from 'react';
import { company } from '@/lib/site/company';

export default function HomePage(): ReactElement {
  return <h1>{company.name}</h1>;
}
