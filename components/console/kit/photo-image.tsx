import type { ComponentProps, ReactElement } from 'react';
import { apiAddress } from '@/lib/api/client';

type PhotoImageProps = { id: string; size?: 'thumbnail'; alt: string } & ComponentProps<'img'>;

export function PhotoImage({ id, size, alt, ...props }: PhotoImageProps): ReactElement {
  const src = apiAddress('GET /photos/{id}', { params: { id }, query: { size } });
  // eslint-disable-next-line @next/next/no-img-element -- Next's optimiser would cache a private photo.
  return <img src={src} alt={alt} {...props} />;
}
